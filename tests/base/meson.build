test_sources += files('compression_test.cc')
