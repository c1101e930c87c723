// Both halves of reduce-then-scan. With TOTALS a group writes its tile's total. Otherwise it reads
// the tile again and scans it, starting from the scanned total of the tiles before it.
// The only barriers are those of the library's scan across subgroups.
#version 460
#include "dispatch/kernel.glsl"
#include "fold/chunks.glsl"
#include "scan/scan_rows.glsl"

void main() {
  if (is_spare_group()) return;
  const uint tile = group_index();
  load_tile(tile);
  VALUE total;
  const VALUE within_tile = total_tile(tile, total);
#ifdef TOTALS
  if (gb_thread() == 0) Values(args.totals).at[tile] = total;
#else
  VALUE carry = fold_identity();
  if (tile > 0) carry = InValues(args.totals).at[tile - 1];
  store_scanned_tile(tile, fold_combine(carry, within_tile));
#endif
}
