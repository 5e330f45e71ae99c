truerows_library(catalog USES sql)
target_link_libraries(truerows_catalog PUBLIC Threads::Threads)
