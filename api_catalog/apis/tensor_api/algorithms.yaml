version: 1
title: Copies and products of tensors
description: >-
  An atom names an operation and its settings. The tensors' layouts give the sizes, the strides and any
  change of arrangement.
header: tensor_api/algorithm/copy.h

params:
  dst: {type: Tensor, doc: Takes the result.}
  unitFlag:
    type: uint8
    default: 0
    doc: >-
      0, or else the copy out of L0C takes each fractal as it is finished: 3 for the last call on it, and
      2 for those before.

enums:
  CopyOperation:
    description: The memories that a copy joins. `BT` is the bias table, and `FB` the Fixpipe buffer.
    tags: true
    members:
      CopyGM2L1: {value: 0, needs: [cube]}
      CopyL12L0A: {value: 1, needs: [cube]}
      CopyL12L0B: {value: 2, needs: [cube]}
      CopyL12L0ScaleA: {value: 3, needs: [cube]}
      CopyL12L0ScaleB: {value: 4, needs: [cube]}
      CopyL12BT: {value: 5, needs: [cube]}
      CopyL12FB: {value: 6, needs: [cube]}
      CopyL12UB: {value: 7, needs: [cube, vector]}
      CopyL0C2GM: {value: 8, needs: [cube]}
      CopyL0C2L1: {value: 9, needs: [cube]}
      CopyL0C2UB: {value: 10, needs: [cube, vector]}
      CopyGM2UB: {value: 11, needs: [vector]}
      CopyUB2GM: {value: 12, needs: [vector]}
      CopyUB2UB: {value: 13, needs: [vector]}
      CopyUB2L1: {value: 14, needs: [cube, vector]}
  CopyTrait:
    description: The usual settings of each copy. C++ may give a struct of its own.
    tags: true
    members:
      CopyGM2L1TraitDefault: 0
      CopyL12L0ATraitDefault: 1
      CopyL12L0BTraitDefault: 2
      CopyL12L0ScaleATraitDefault: 3
      CopyL12L0ScaleBTraitDefault: 4
      CopyL12BTTraitDefault: 5
      CopyL12FBTraitDefault: 6
      CopyL12UBTraitDefault: 7
      CopyL0C2GMTraitDefault: 8
      CopyL0C2L1TraitDefault: 9
      CopyL0C2UBTraitDefault: 10
      CopyGM2UBTraitDefault: 11
      CopyUB2GMTraitDefault: 12
      CopyUB2UBTraitDefault: 13
      CopyUB2L1TraitDefault: 14
  ProductOperation:
    description: The one kind of product.
    tags: true
    members: {MmadOperation: 0}
  ProductTrait:
    description: The usual settings of a product. C++ may give a struct of its own.
    tags: true
    members: {MmadTraitDefault: 0}

structs:
  TensorMmadParams:
    description: The sizes of a product, and what its result starts as.
    header: tensor_api/utils/utils.h
    spelled: MmadParams
    fields:
      m: {type: uint16, default: 0, doc: The rows of the result.}
      n: {type: uint16, default: 0, doc: Its columns.}
      k: {type: uint16, default: 0, doc: The terms of each sum.}
      unitFlag: {}
      cmatrixInitVal: {type: bool, default: false, doc: "Whether it starts as zeros, and not as itself."}
  TensorFixpipeParams:
    description: The settings of a copy out of L0C.
    header: tensor_api/utils/utils.h
    spelled: FixpipeParams
    fields:
      unitFlag: {}
      subBlockId: {type: bool, default: false, doc: Whether it goes to the second vector core.}
  Img2ColParams:
    description: The filter of a load that makes a row of each window of an image.
    header: tensor_api/utils/utils.h
    plain: true
    template: [T]
    fields:
      mExtension: {type: uint16, default: 0, doc: How many rows of the matrix to make.}
      kExtension: {type: uint16, default: 0, doc: How many columns.}
      padList: {type: "uint8[4]", default: [0, 0, 0, 0], doc: "The padding left, right, above and below."}
      strideW: {type: uint8, default: 1, doc: The filter's step across the image.}
      strideH: {type: uint8, default: 1, doc: Its step down the image.}
      filterW: {type: uint8, default: 1, doc: The filter's width.}
      filterH: {type: uint8, default: 1, doc: Its height.}
      dilationFilterW: {type: uint8, default: 1, doc: The step between its taps across the image.}
      dilationFilterH: {type: uint8, default: 1, doc: The step between its taps down the image.}
      filterSizeW: {type: bool, default: false, doc: Whether the filter is 256 wider than that.}
      filterSizeH: {type: bool, default: false, doc: Whether it is 256 higher.}
      transpose: {type: bool, default: false, doc: Whether to transpose the matrix.}
      fMatrixCtrl: {type: bool, default: false, doc: Whether the second image register is used.}
      padValue: {type: T, default: 0, doc: The value round the image.}

classes:
  CopyAtom:
    description: One kind of copy, with its settings.
    spelled: auto
    made_by: make_copy
    methods:
      with:
        description: Gives the same copy with more settings.
        effect: none
        params:
          params: {type: TensorFixpipeParams, doc: The settings.}
        args: [params]
        returns: {type: CopyAtom, doc: The new atom.}
        overloads:
          fixpipe: {}
          windows:
            template: [T]
            params:
              params: {type: Img2ColParams<T>}
  MmadAtom:
    description: A product's settings.
    spelled: auto
    made_by: make_mmad
    methods:
      with:
        description: Gives the same product with its sizes.
        effect: none
        params:
          params: {type: TensorMmadParams, doc: The sizes.}
        args: [params]
        returns: {type: MmadAtom, doc: The new atom.}

functions:
  Make$(atom):
    variants:
      atom:
        Copy: {file: copy, kind: Copy, words: copy}
        Mmad: {file: mmad, kind: Product, words: product}
    description: Makes the atom of a $(atom.words).
    header: tensor_api/algorithm/$(atom.file).h
    effect: none
    params:
      operation: {type: $(atom.kind)Operation, doc: What it does.}
      trait: {type: $(atom.kind)Trait, doc: Its settings.}
    returns: {type: $(atom)Atom}
    overloads:
      usual:
        args: [operation]
        declared: template <typename Operation> auto Make$(atom)(const Operation& operation)
      with_trait:
        args: [operation, trait]
        declared: >-
          template <typename Operation, typename Trait>
          auto Make$(atom)(const Operation& operation, const Trait& trait)
  Copy:
    description: >-
      Copies a tensor between two memories, and changes its arrangement to that of `dst`. Out of L0C it can
      scale the elements too.
    params:
      atomCopy: {type: CopyAtom, python: atom, doc: The kind of copy.}
      src: {type: Tensor, doc: What to copy.}
      factor: {name: quant, type: uint64, cast: uint64_t, doc: The bits of one factor for all elements.}
      factors: {name: quant, type: Tensor, doc: "A tensor in L1, with such a word for each column."}
    overloads:
      plain:
        args: [atomCopy, dst, src]
        declared: >-
          template <typename A, typename D, typename S>
          void Copy(const CopyAtom<A>& atomCopy, const D& dst, const S& src)
      scaled:
        args: [atomCopy, dst, src, factor]
        declared: >-
          template <typename A, typename D, typename S, typename Q>
          void Copy(const CopyAtom<A>& atomCopy, const D& dst, const S& src, const Q& quant)
      scaled_by_columns: {like: scaled, args: [atomCopy, dst, src, factors]}
  Mmad:
    description: Adds the product of the matrices in L0A and L0B to that in L0C, or to a bias.
    header: tensor_api/algorithm/mmad.h
    pipe: M
    params:
      atomMmad: {type: MmadAtom, python: atom, doc: The sizes and settings.}
      fm: {type: Tensor, doc: "The left matrix, in the arrangement NZ."}
      filter: {type: Tensor, doc: "The right matrix, in the arrangement ZN."}
      bias: {type: Tensor, doc: A row in the bias table.}
    overloads:
      plain:
        args: [atomMmad, dst, fm, filter]
        declared: >-
          template <typename A, typename D, typename L, typename R>
          void Mmad(const MmadAtom<A>& atomMmad, const D& dst, const L& fm, const R& filter)
      biased:
        args: [atomMmad, dst, fm, filter, bias]
        declared: >-
          template <typename A, typename D, typename L, typename R, typename B>
          void Mmad(const MmadAtom<A>& atomMmad, const D& dst, const L& fm, const R& filter, const B& bias)
