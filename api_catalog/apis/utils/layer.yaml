# The helpers that every layer of Ascend C may use.
version: 1
title: Utilities
namespace: ""
module: asc.debug
on_demand: true
prefix: asc_
uses: [reg]

defaults:
  chips: [a2, 950]
