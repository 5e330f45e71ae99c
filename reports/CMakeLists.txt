truerows_library(reports USES analysis runner)
target_link_libraries(truerows_reports PRIVATE pugixml::pugixml)
include(html/template.cmake)
