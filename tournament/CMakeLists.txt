file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/tournament/main\\.c$")
add_library(leitai_tournament STATIC ${sources})
target_compile_definitions(leitai_tournament PUBLIC LEITAI_VERSION="${PROJECT_VERSION}")
target_link_libraries(leitai_tournament
  PUBLIC leitai_bots leitai_engine PkgConfig::CJSON PkgConfig::SODIUM PkgConfig::SECCOMP
         ${CMAKE_DL_LIBS} m
  PRIVATE leitai_warnings)
