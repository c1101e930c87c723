/* Culls instances by flags, expands the visible ones into their meshlets, and finds where each
 * one's meshlets start. The counts stay on the GPU, and one recording serves every frame. */
#include <stdio.h>
#include <stdlib.h>

#include "cull_kernels.h"
#include "gpu.h"

enum { INSTANCES = 5000, MOST_MESHLETS = 15, CAPACITY = INSTANCES * MOST_MESHLETS, FRAMES = 300 };
enum { CULL, EXPAND, PLACE, STEPS };

/* The contents of the one buffer. Each array starts at a multiple of 16 bytes. */
typedef struct Scene {
  uint32_t meshlets[INSTANCES];
  uint32_t is_visible[INSTANCES];
  uint32_t visible[INSTANCES]; /* their meshlet counts, and then where their pairs start */
  uint32_t pairs[CAPACITY][2];
  uint32_t visible_count;
  uint32_t pair_count;
  uint32_t padding[2];
  char scratch[];
} Scene;

static const GbDescription descriptions[STEPS] = {
    [CULL] = {.primitive = GB_APPEND,
              .flags = GB_SELECT_BY_FLAGS | GB_ORDERED,
              .max_count = INSTANCES,
              .capacity = INSTANCES},
    [EXPAND] = {.primitive = GB_EXPAND,
                .flags = GB_ORDERED | GB_COUNT_ON_DEVICE,
                .max_count = INSTANCES,
                .capacity = CAPACITY},
    [PLACE] = {.primitive = GB_SCAN,
               .flags = GB_EXCLUSIVE | GB_IN_PLACE | GB_COUNT_ON_DEVICE,
               .max_count = INSTANCES}};

static GbError error;

static void check(GbResult result) {
  if (result == GB_SUCCESS) return;
  fprintf(stderr, "gpubench: %s\n", error.message);
  exit(1);
}

static void make_frame(Scene* scene) {
  const int percent_visible = rand() % 101;
  for (int instance = 0; instance < INSTANCES; ++instance) {
    scene->meshlets[instance] = (uint32_t)(rand() % (MOST_MESHLETS + 1));
    scene->is_visible[instance] = rand() % 100 < percent_visible;
  }
}

static int is_right(const Scene* scene) {
  uint32_t visible = 0;
  uint32_t pair = 0;
  for (int instance = 0; instance < INSTANCES; ++instance) {
    if (!scene->is_visible[instance]) continue;
    if (scene->visible[visible] != pair) return 0;
    for (uint32_t meshlet = 0; meshlet < scene->meshlets[instance]; ++meshlet, ++pair) {
      if (scene->pairs[pair][0] != visible || scene->pairs[pair][1] != meshlet) return 0;
    }
    ++visible;
  }
  return scene->visible_count == visible && scene->pair_count == pair;
}

int main(void) {
  Gpu gpu;
  gpu_open(&gpu);
  GbOperation* operations[STEPS];
  VkDeviceSize scratch_bytes = 0;
  for (int step = 0; step < STEPS; ++step) {
    check(gb_create(&gpu.handles, &cull_kernels, &descriptions[step], &operations[step], &error));
    scratch_bytes += gb_scratch_size(operations[step]);
  }
  gpu_allocate(&gpu, sizeof(Scene) + scratch_bytes);
  Scene* scene = gpu.mapped;

  const VkDeviceAddress visible = gpu_address(&gpu, scene->visible);
  const VkDeviceAddress visible_count = gpu_address(&gpu, &scene->visible_count);
  GbArguments arguments[STEPS] = {
      [CULL] = {.source = gpu_address(&gpu, scene->meshlets),
                .target = visible,
                .total = visible_count,
                .flags = gpu_address(&gpu, scene->is_visible),
                .count = INSTANCES},
      [EXPAND] = {.source = visible,
                  .target = gpu_address(&gpu, scene->pairs),
                  .total = gpu_address(&gpu, &scene->pair_count),
                  .count_address = visible_count},
      [PLACE] = {.source = visible, .target = visible, .count_address = visible_count}};

  /* Each operation has its own scratch, which is reset once. */
  gpu_begin(&gpu);
  VkDeviceAddress scratch = gpu_address(&gpu, scene->scratch);
  for (int step = 0; step < STEPS; ++step) {
    arguments[step].scratch = scratch;
    check(gb_record_reset(operations[step], gpu.commands, scratch, &error));
    scratch += gb_scratch_size(operations[step]);
  }
  gpu_end(&gpu);
  gpu_submit(&gpu);

  gpu_begin(&gpu);
  for (int step = 0; step < STEPS; ++step) {
    gpu_barrier(&gpu); /* after the step before, or the last frame, or the resets */
    check(gb_record(operations[step], gpu.commands, &arguments[step], &error));
  }
  gpu_end(&gpu);

  int right = 0;
  for (int frame = 0; frame < FRAMES; ++frame) {
    make_frame(scene);
    gpu_submit(&gpu);
    right += is_right(scene);
  }
  printf("%d of %d frames are right\n", right, FRAMES);

  for (int step = 0; step < STEPS; ++step) gb_destroy(operations[step]);
  gpu_close(&gpu);
  return right == FRAMES ? 0 : 1;
}
