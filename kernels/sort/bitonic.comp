// A pass of a bitonic network, a thread for each comparison. It orders entries of a key and its index,
// which makes the sort stable. Every comparison puts the lesser entry first, so those past the end
// need no padding. With IN_TILES a group takes all the steps that stay within its tile, in shared
// memory, with a barrier after each. Otherwise the pass is one step.
#version 460
#include "dispatch/kernel.glsl"
#include "sort/keys.glsl"

layout(buffer_reference, buffer_reference_align = 4 * KEY_WORDS) buffer Keys { Key at[]; };

struct Entry {
  Key key;
  uint index;
};

// Sorted runs of args.merged entries come out of the last step, whose distance is 1.
uvec2 pair_of(uint comparison, uint distance, uint merged) {
  const uint low = comparison * 2 - (comparison & distance - 1);
  return uvec2(low, low ^ (2 * distance == merged ? merged - 1 : distance));
}

bool precedes(Entry a, Entry b) { return a.key == b.key ? a.index < b.index : is_less(a.key, b.key); }

Entry load_entry(uint place) { return Entry(Keys(args.keys).at[place], Words(args.indices).at[place]); }

void store_entry(uint place, Entry entry) {
  Keys(args.keys).at[place] = entry.key;
  Words(args.indices).at[place] = entry.index;
}

#if IN_TILES

const uint TILE_SIZE = 2 * GROUP_SIZE;
shared Key s_keys[TILE_SIZE];
shared uint s_indices[TILE_SIZE];

Entry staged(uint place) { return Entry(s_keys[place], s_indices[place]); }

void stage(uint place, Entry entry) {
  s_keys[place] = entry.key;
  s_indices[place] = entry.index;
}

void main() {
  const uint first = group_index() * TILE_SIZE;
  if (first >= input_size) return;
  const uint size = min(input_size - first, TILE_SIZE);
  const bool is_first = args.merged == TILE_SIZE;
  for (uint i = gb_thread(); i < size; i += GROUP_SIZE) {
    stage(i, is_first ? Entry(sort_key(InKeys(args.source).at[first + i]), first + i) : load_entry(first + i));
  }
  barrier();
  for (uint merged = is_first ? 2 : args.merged; merged <= args.merged; merged *= 2) {
    for (uint distance = min(merged, TILE_SIZE) / 2; distance > 0; distance /= 2) {
      const uvec2 pair = pair_of(gb_thread(), distance, merged);
      if (pair.y < size && precedes(staged(pair.y), staged(pair.x))) {
        const Entry low = staged(pair.x);
        stage(pair.x, staged(pair.y));
        stage(pair.y, low);
      }
      barrier();
    }
  }
  for (uint i = gb_thread(); i < size; i += GROUP_SIZE) {
    if (args.merged >= args.size) {
      OutKeys(args.target).at[first + i] = InKeys(args.source).at[s_indices[i]];
#if PAYLOAD_WORDS
      OutPayloads(args.target_payload).at[first + i] = InPayloads(args.payload).at[s_indices[i]];
#endif
    } else {
      store_entry(first + i, staged(i));
    }
  }
}

#else

void main() {
  const uvec2 pair = pair_of(global_thread(), args.distance, args.merged);
  if (is_spare_group() || pair.y >= input_size) return;
  const Entry low = load_entry(pair.x);
  const Entry high = load_entry(pair.y);
  if (!precedes(high, low)) return;
  store_entry(pair.x, high);
  store_entry(pair.y, low);
}

#endif
