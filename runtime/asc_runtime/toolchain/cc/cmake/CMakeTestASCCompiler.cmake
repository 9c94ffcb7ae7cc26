# ASCConfig.cmake has run asc-cc already.

set(CMAKE_ASC_COMPILER_WORKS 1 CACHE INTERNAL "")
