truerows_tests(sql truerows_oracle)
