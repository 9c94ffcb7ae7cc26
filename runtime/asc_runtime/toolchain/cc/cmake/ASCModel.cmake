# Puts the CPU model where a project looks for CANN, and defines CANN's helper functions.

execute_process(COMMAND "${CMAKE_ASC_COMPILER}" --print-model-dir RESULT_VARIABLE _asc_status
                OUTPUT_VARIABLE ASC_MODEL_DIR OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND "${CMAKE_ASC_COMPILER}" --print-cann-libraries
                OUTPUT_VARIABLE _asc_libraries OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT _asc_status EQUAL 0)
  message(FATAL_ERROR "asc-cc cannot find the CPU model: see its message above.")
endif()
if(NOT ASC_FIND_QUIETLY)
  message(STATUS "Ascend C is built for the CPU model, and not for an NPU: ${CMAKE_ASC_COMPILER}")
endif()

# Targets that C++'s compiler builds or links name CANN's folders and libraries too.
set(_asc_home "${CMAKE_BINARY_DIR}/CMakeFiles/asc-model")
file(MAKE_DIRECTORY "${_asc_home}/lib64")
file(CREATE_LINK "${ASC_MODEL_DIR}/include" "${_asc_home}/include" SYMBOLIC)
string(REPLACE "\n" ";" _asc_libraries "${_asc_libraries}")
foreach(_asc_name IN LISTS _asc_libraries ITEMS asc_model)
  file(CREATE_LINK "${ASC_MODEL_DIR}/libasc_model.so" "${_asc_home}/lib64/lib${_asc_name}.so"
       SYMBOLIC)
endforeach()
set(ENV{ASCEND_HOME_PATH} "${_asc_home}")
link_directories("${_asc_home}/lib64")

function(ascendc_library target type)
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE ASC)
  add_library(${target} ${type} ${ARGN})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} SYSTEM INTERFACE "${ASC_MODEL_DIR}/include")
  target_link_libraries(${target} INTERFACE ascendcl)
endfunction()

function(ascendc_compile_definitions target scope)
  target_compile_definitions(${target} ${scope} ${ARGN})
endfunction()

function(ascendc_include_directories target scope)
  target_include_directories(${target} ${scope} ${ARGN})
endfunction()

# The model has one compiler for both sides.
function(ascendc_compile_options target scope)
  list(REMOVE_ITEM ARGN -forward-options-to-host-compiler)
  target_compile_options(${target} ${scope} ${ARGN})
endfunction()
