add_library(leitai_header INTERFACE)
target_include_directories(leitai_header INTERFACE include)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(leitai_engine STATIC ${sources})
target_include_directories(leitai_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(leitai_engine PUBLIC leitai_header PRIVATE leitai_warnings)
