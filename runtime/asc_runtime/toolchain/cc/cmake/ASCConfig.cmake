# find_package(ASC): the language ASC, built by asc-cc for the CPU model.
#
# A copy of this file is installed under share/cmake, so it asks asc-cc where the rest is.

find_program(CMAKE_ASC_COMPILER asc-cc HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin"
             DOC "The Ascend C compiler")
execute_process(COMMAND "${CMAKE_ASC_COMPILER}" --print-cmake-dir RESULT_VARIABLE _asc_status
                OUTPUT_VARIABLE ASC_CMAKE_DIR OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT _asc_status EQUAL 0)
  set(ASC_FOUND FALSE)
  set(ASC_NOT_FOUND_MESSAGE
      "asc-cc (${CMAKE_ASC_COMPILER}) does not run. Put it on PATH, or in CMAKE_ASC_COMPILER.")
  return()
endif()

list(APPEND CMAKE_MODULE_PATH "${ASC_CMAKE_DIR}")
include("${ASC_CMAKE_DIR}/ASCModel.cmake")
