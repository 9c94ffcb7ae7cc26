version: 1
title: Convolution
description: >-
  A 3D convolution and its two gradients, for a core's share of one sample. Images are in `NDC1HWC0`,
  weights in `FRACTAL_Z_3D`, and all lie in global memory. The model refuses them.
header: adv_api/conv/conv3d/conv3d_intf.h

params:
  sync: {type: bool, default: true, doc: Reserved.}
  enPartialSum: {type: bool, default: false, doc: Reserved.}
  enSequentialWrite: {type: bool, default: false, doc: Reserved.}
  input: {type: GlobalTensor<I>, access: read, memory: [GM], doc: The image.}
  weight: {type: GlobalTensor<W>, access: read, memory: [GM], doc: The weights.}
  gradOutput: {type: GlobalTensor<G>, access: read, memory: [GM], doc: The gradient of the result.}
  output:
    type: GlobalTensor<O>
    access: write
    memory: [GM]
    doc: The tensor that takes the result.
  pos: {type: TPosition, python: position, doc: Only GM works.}
  format: {type: ConvFormat, doc: The order of its elements.}

forms:
  convolution:
    dtypes: {a2: [float16 float16 float16 float16, bfloat16 bfloat16 bfloat16 float32]}
  image_gradient:
    dtypes: {a2: [float16 float16, bfloat16 bfloat16]}
  weight_gradient:
    dtypes: {a2: [float16|bfloat16 float32]}
  convolution_tile:
    chips: [a2]
    needs: [cube]
    template: [sync]
    returns: {type: bool, doc: False if the share has no more tiles.}
    args: [enPartialSum]

enums:
  ConvFormat:
    description: The axes of a tensor, the outermost first.
    header: adv_api/conv/common/conv_common.h
    namespace: ConvCommonApi
    members:
      {ND: 0, NCHW: 1, NHWC: 2, HWCN: 3, DHWNC: 4, DHWCN: 5, NDHWC: 6, NCDHW: 7, NC1HWC0: 8,
       NDC1HWC0: 9, FRACTAL_Z_3D: 10, MAX: 11}

structs:
  ConvType:
    description: Where one tensor of a `Conv3D` lies, and how.
    header: adv_api/conv/common/conv_forward_config.h
    namespace: ConvApi
    compile_time: true
    as_type: true
    fields:
      pos: {}
      format: {}
      T: {type: dtype, python: dtype, doc: The elements' type.}
  ConvBackpropType:
    description: Where one tensor of a convolution's gradient lies, and how.
    header: adv_api/conv_backprop/common/conv3d_bp_config_base.h
    namespace: ConvBackpropApi
    compile_time: true
    as_type: ConvType
    fields:
      pos: {}
      format: {}
      Type: {type: dtype, python: dtype, doc: The elements' type.}

classes:
  Conv3D:
    description: Convolves an image. M is the result's height times its width.
    namespace: Conv3dApi
    include: lib/conv/conv3d/conv3d_api.h
    declared_as: [Conv3dIntf]
    template: [INPUT_TYPE, WEIGHT_TYPE, OUTPUT_TYPE, BIAS_TYPE]
    params:
      INPUT_TYPE: {type: ConvType, python: input, element: I, aliases: [InputT], doc: The image.}
      WEIGHT_TYPE: {type: ConvType, python: weight, element: W, aliases: [WeightT], doc: The weights.}
      OUTPUT_TYPE: {type: ConvType, python: output, element: O, aliases: [OutputT], doc: The result.}
      BIAS_TYPE:
        type: ConvType
        python: bias
        element: B
        aliases: [BiasT]
        doc: The bias, in `ND`. It is float16 beside float16, and float32 beside bfloat16.
    constructors:
      of_types: {chips: [a2], python: [INPUT_TYPE, WEIGHT_TYPE, OUTPUT_TYPE, BIAS_TYPE]}
    methods:
      Init:
        description: Sets the tiling, once, and takes buffers from the kernel's `TPipe`.
        chips: [a2]
        declared: void Init(const void* cubeTiling)
        params:
          cubeTiling:
            type: TConv3DApiTiling
            python: tiling
            pointer: true
            doc: What the host's tiler gave.
        args: [cubeTiling]
      SetInput:
        description: Sets the image, which is one sample of the batch.
        args: [input]
        form: convolution
      SetWeight:
        description: Sets the convolution's weights, which lie in `FRACTAL_Z_3D`.
        args: [weight]
        form: convolution
      SetBias:
        description: Sets what is added to each channel, if the tiling has a bias.
        params:
          bias: {type: GlobalTensor<B>, access: read, memory: [GM], doc: One for each channel.}
        args: [bias]
        form: convolution
      SetSingleOutputShape:
        description: Says how much of the result this core computes.
        chips: [a2]
        params:
          singleCo: {type: uint64, doc: The channels of the share.}
          singleDo: {type: uint64, doc: The depth of the share.}
          singleM: {type: uint64, doc: The share's length along M.}
        args: [singleCo, singleDo, singleM]
      SetInputStartPosition:
        description: Says where this core starts to read the image.
        chips: [a2]
        params:
          diStartPos: {type: int64, doc: Along its depth.}
          mStartPos: {type: int64, doc: Along M.}
        args: [diStartPos, mStartPos]
      IterateAll:
        description: Computes all of this core's share.
        needs: [cube]
        template: [sync]
        args: [output, enPartialSum]
        form: convolution
      End:
        description: Gives back its flags and its buffers. It follows each `iterate_all`.
        chips: [a2]

  Conv3DBackpropInput:
    description: Computes the gradient of a convolution's image, which is a transposed convolution.
    header: adv_api/conv_backprop/conv3d_bp_input_intf.h
    namespace: ConvBackpropApi
    include: lib/conv_backprop/conv3d_bp_input_api.h
    declared_as: [Conv3DBpInputIntf]
    template: [WEIGHT_TYPE, INPUT_TYPE, GRAD_OUTPUT_TYPE, GRAD_INPUT_TYPE]
    params:
      WEIGHT_TYPE: {type: ConvBackpropType, python: weight, element: W, aliases: [SrcT], doc: The weights.}
      INPUT_TYPE: {type: ConvBackpropType, python: input_size, doc: "The image's shape: int32 in `ND`."}
      GRAD_OUTPUT_TYPE: {type: ConvBackpropType, python: grad_output, doc: The gradient of the result.}
      GRAD_INPUT_TYPE:
        type: ConvBackpropType
        python: grad_input
        element: O
        aliases: [DstT]
        doc: The gradient of the image. It has the dtype of the weights and of the other gradient.
    constructors:
      of_types: {chips: [a2], python: [WEIGHT_TYPE, INPUT_TYPE, GRAD_OUTPUT_TYPE, GRAD_INPUT_TYPE]}
    methods:
      Init:
        description: Sets the tiling, once.
        chips: [a2]
        params:
          tiling:
            type: TConv3DBackpropInputTiling
            pointer: true
            doc: What the host's tiler gave.
        args: [tiling]
      SetWeight:
        description: Sets the convolution's weights, which lie in `FRACTAL_Z_3D`.
        args: [weight]
        form: image_gradient
      SetGradOutput:
        description: Sets the gradient of the convolution's result.
        params:
          gradOutput: {type: GlobalTensor<W>}
        args: [gradOutput]
        form: image_gradient
      SetSingleShape:
        description: Sets this core's share, as a product of the gradient and the weights.
        chips: [a2]
        params:
          singleShapeM: {type: uint64, doc: Its rows.}
          singleShapeK: {type: uint64, doc: The terms of each sum.}
          singleShapeN: {type: uint32, doc: Its columns.}
        args: [singleShapeM, singleShapeK, singleShapeN]
      SetStartPosition:
        description: Says where this core starts to read the gradient.
        chips: [a2]
        params:
          curDinStartIdx: {type: uint32, doc: Along the depth.}
          curHoStartIdx: {type: int32, doc: Along the height.}
        args: [curDinStartIdx, curHoStartIdx]
      Iterate:
        description: Computes the next tile in L0C.
        form: convolution_tile
      GetTensorC:
        description: Moves the tile that `iterate` computed to its place in global memory.
        needs: [cube]
        params:
          enAtomic: {type: uint8, default: 0, doc: Reserved.}
        template: [sync]
        args: [output, enAtomic, enSequentialWrite]
        form: image_gradient
      End:
        description: Gives back its flags and its buffers.
        chips: [a2]

  Conv3DBackpropFilter:
    description: Computes the gradient of a convolution's weights.
    header: adv_api/conv_backprop/conv3d_bp_filter_intf.h
    namespace: ConvBackpropApi
    include: lib/conv_backprop/conv3d_bp_filter_api.h
    declared_as: [Conv3DBpFilterIntf]
    template: [INPUT_TYPE, WEIGHT_TYPE, GRAD_OUTPUT_TYPE, GRAD_WEIGHT_TYPE]
    params:
      INPUT_TYPE: {type: ConvBackpropType, python: input, element: I, aliases: [SrcT], doc: The image.}
      WEIGHT_TYPE: {type: ConvBackpropType, python: weight_size, doc: "The weights' shape: int32 in `ND`."}
      GRAD_OUTPUT_TYPE:
        type: ConvBackpropType
        python: grad_output
        doc: The gradient of the result, which has the image's dtype.
      GRAD_WEIGHT_TYPE:
        type: ConvBackpropType
        python: grad_weight
        element: O
        aliases: [DstT]
        doc: The gradient of the weights.
    constructors:
      of_types: {chips: [a2], python: [INPUT_TYPE, WEIGHT_TYPE, GRAD_OUTPUT_TYPE, GRAD_WEIGHT_TYPE]}
    methods:
      Init:
        description: Sets the tiling, once.
        chips: [a2]
        params:
          tiling: {type: TConv3DBpFilterTiling, pointer: true, doc: What the host's tiler gave.}
        args: [tiling]
      SetInput:
        description: Sets the image that was convolved.
        args: [input]
        form: weight_gradient
      SetGradOutput:
        description: Sets the gradient of the convolution's result.
        params:
          gradOutput: {type: GlobalTensor<I>}
        args: [gradOutput]
        form: weight_gradient
      SetSingleShape:
        description: Sets this core's share, as a product of the gradient and the image.
        chips: [a2]
        params:
          singleCoreM: {type: uint64, doc: Its rows.}
          singleCoreN: {type: uint64, doc: Its columns.}
          singleCoreK: {type: uint64, doc: The terms of each sum.}
        args: [singleCoreM, singleCoreN, singleCoreK]
      SetStartPosition:
        description: Says where this core starts to read the gradient.
        chips: [a2]
        params:
          hoStartIdx: {type: uint32, doc: Along its height.}
        args: [hoStartIdx]
      Iterate:
        description: Computes the next tile in L0C.
        form: convolution_tile
      GetTensorC:
        description: Moves the tile that `iterate` computed to its place in global memory.
        needs: [cube]
        params:
          enAtomic: {type: uint8, default: 1, doc: Reserved.}
        template: [sync]
        args: [output, enAtomic, enSequentialWrite]
        form: weight_gradient
      End:
        description: Gives back its flags and its buffers.
        chips: [a2]
