truerows_library(oracle USES sql catalog)
