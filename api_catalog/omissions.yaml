# What CANN declares or documents and the catalog leaves out. The manual's support table lists it.
version: 1

omissions:
  - reason: Launches a vector function, and so belongs with the register and SIMT layers.
    names: [asc_vf_call]
