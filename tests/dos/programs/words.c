/* Numbers the lines of its input into a file, and reads that back, through the C library. */
#include <stdio.h>

int main(int argc, char **argv) {
  char line[80];
  long count = 0;
  FILE *file = fopen(argv[1], "w");
  while (fgets(line, sizeof line, stdin)) fprintf(file, "%ld %s", ++count * 100003L, line);
  fclose(file);
  file = fopen(argv[1], "r");
  while (fgets(line, sizeof line, file)) printf("%s", line);
  printf("%d arguments; a missing file %s\n", argc, fopen("MISSING.TXT", "r") ? "opens" : "does not open");
  return 0;
}
