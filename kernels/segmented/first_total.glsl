// A tile inside a segment has no use for one. A few look back all the same, to shorten the last one's way.
bool needs_carry(GbTile tile) { return tile.restarts || tile.index % 8 == 0; }

// Completes the total of a tile's first segment, which thread `holder` has held back, with the part
// in earlier tiles. The whole group calls it, after publishing `open_total`.
void store_first_total(Extent extent, Lead lead, GbTile tile, VALUE open_total, uint holder,
                       VALUE first_total) {
  if (!needs_carry(tile)) return;
  const VALUE carry = carry_into(lead, tile, open_total);
  if (tile.restarts && gb_thread() == holder) {
    Values(args.target).at[extent.first_segment] = fold_combine(carry, first_total);
  }
}
