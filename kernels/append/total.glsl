// Reports the total, and the dispatch arguments that follow from it.
void report_total(uint total) {
  Words(args.total).at[0] = total;
#ifdef GROUPS_OF
  Words(args.dispatch).at[0] = divide_up(total, GROUPS_OF);
  Words(args.dispatch).at[1] = 1;
  Words(args.dispatch).at[2] = 1;
#endif
}
