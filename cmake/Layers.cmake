set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON) # A static library need not wait for those below it.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

function(nerode_compile_settings target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # A multiply-add fused on some processors only would make results differ between them.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-semantic-interposition
    -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${NERODE_WERROR}>:-Werror>)
  if(NERODE_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()

# nerode_layer(FOLDER link-arguments...) makes the library nerode_FOLDER from src/FOLDER.
function(nerode_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  add_library(nerode_${folder} STATIC ${sources})
  nerode_compile_settings(nerode_${folder})
  target_link_libraries(nerode_${folder} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY NERODE_LAYERS ${folder})
  if(folder STREQUAL "simd")
    # Highway compiles a file once for each target by including it again.
    set_target_properties(nerode_simd PROPERTIES UNITY_BUILD OFF)
    # The loops keep vectors in arrays, which the scalable targets forbid. Arm uses NEON.
    target_compile_definitions(nerode_simd PRIVATE
      "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3)")
  elseif(folder STREQUAL "core")
    target_compile_definitions(nerode_core PRIVATE NERODE_VERSION="${PROJECT_VERSION}")
  endif()
endfunction()
