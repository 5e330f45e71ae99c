#include "cli/program.h"

int main(int argc, char** argv) {
  return truerows::cli::run_program(argc, argv);
}
