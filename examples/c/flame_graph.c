/* Draws a flame graph.
 *
 *   ./flame_graph PROFILE_OR_FOLDER OUTPUT.svg
 */
#include <perfkit/perfkit.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: flame_graph PROFILE_OR_FOLDER OUTPUT.svg\n", stderr);
    return 2;
  }
  perfkit_error* error = NULL;
  perfkit_set* profiles = NULL;
  perfkit_tree* tree = NULL;
  perfkit_sink* file = NULL;

  perfkit_status status = perfkit_set_open(argv[1], NULL, &profiles, &error);
  if (!status) status = perfkit_set_tree(profiles, NULL, &tree, &error);
  if (!status) status = perfkit_sink_to_file(argv[2], &file, &error);
  if (!status) status = perfkit_render_flame_graph(tree, NULL, NULL, file, &error);
  if (status) fprintf(stderr, "%s\n", perfkit_error_message(error, NULL));

  perfkit_sink_free(file);
  perfkit_tree_free(tree);
  perfkit_set_free(profiles);
  perfkit_error_free(error);
  return status ? 1 : 0;
}
