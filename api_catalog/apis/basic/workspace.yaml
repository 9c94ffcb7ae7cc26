version: 1
title: Workspaces
description: >-
  Global memory for a kernel's own use. A workspace starts with the system's part, of 16 MiB (2 MiB
  on the 310P), in which the high-level APIs work. The author's part follows.
header: basic_api/kernel_operator_swap_mem_intf.h

params:
  workspace:
    type: GlobalAddress<uint8>
    doc: The start of the whole workspace.

functions:
  GetSysWorkSpacePtr:
    description: The start of the system's part.
    python: get_sys_workspace
    namespace: ""
    model: workspace::system
    effect: reads
    returns: {type: GlobalAddress<uint8>, doc: "The address, which is null until one is set."}
  SetSysWorkspace:
    description: Says where the workspace is, unless that is known already.
    header: kernel_operator.h
    model: workspace::offer
    args: [workspace]
  SetSysWorkspaceForce:
    description: Says where the workspace is, whatever was said before.
    header: kernel_operator.h
    model: workspace::set
    args: [workspace]
  SetSysWorkSpacePtr:
    description: The same as `set_sys_workspace_force`. CANN has deprecated it.
    python: set_sys_workspace_ptr
    namespace: ""
    model: workspace::set
    args: [workspace]
  GetUserWorkspace:
    description: The start of the author's part.
    header: kernel_operator.h
    model: workspace::user
    constraints:
      - Once a workspace is set, it is that one's part, whatever the argument.
    args: [workspace]
    effect: reads
    returns: {type: GlobalAddress<uint8>}
