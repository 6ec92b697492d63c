/* Solve the all-on Lights Out board of a given side with M4RI, and print the seconds it took.
   Only the solving is timed, not the building of the matrix. */

#include <m4ri/m4ri.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  timespec_get(&time, TIME_UTC);
  return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
  if (argc != 2) return EXIT_FAILURE;
  int side = atoi(argv[1]), cells = side * side;
  mzd_t *matrix = mzd_init(cells, cells), *lights = mzd_init(cells, 1);
  for (int cell = 0; cell < cells; cell++) {
    mzd_write_bit(lights, cell, 0, 1);
    mzd_write_bit(matrix, cell, cell, 1);
    if (cell % side > 0) mzd_write_bit(matrix, cell, cell - 1, 1);
    if (cell % side < side - 1) mzd_write_bit(matrix, cell, cell + 1, 1);
    if (cell >= side) mzd_write_bit(matrix, cell, cell - side, 1);
    if (cell + side < cells) mzd_write_bit(matrix, cell, cell + side, 1);
  }
  double start = now();
  if (mzd_solve_left(matrix, lights, 0, 1) != 0) return EXIT_FAILURE;
  printf("%f\n", now() - start);
  return EXIT_SUCCESS;
}
