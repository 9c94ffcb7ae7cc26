# What CANN declares or documents and the catalog leaves out. The manual's support table lists it.
version: 1

omissions:
  - reason: Launches a vector function, and so belongs with the register and SIMT layers.
    names: [asc_vf_call]
  - reason: >-
      No page documents it. It works on the queues' raw records, which the forms that take a tensor
      keep for the author.
    names:
      - "TQueBind::EnQue: (TBufHandle)"
      - "TQueBind::DeQue: ()"
      - TQueBind::FreeBuffer
      - TQueBind::GetBufferAddr
      - TQueBind::GetState
      - "TBuf::EnQue: (TBufHandle)"
      - "TBuf::DeQue: ()"
      - TBuf::FreeBuffer
      - TBuf::GetBufferAddr
      - TBuf::GetState
  - reason: CANN has deprecated it, and no page documents it.
    names: [TPipe::GetAbsAddr, GetDumpWorkSpacePtr, SetDumpWorkSpacePtr]
  - reason: A helper type of the tensors' own implementation.
    names: ["ShapeInfoParams::*", LocalTensor::SymbolOverrideCompare]
