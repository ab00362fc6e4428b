/** How much a table needs a seat: 2 for its vote, which holds up any turn, 1 for its move, or 0.
 * @param {Data} table @param {number | null} seat */
export function urgency({ proposal, waiting, seats }, seat) {
  if (proposal?.needed.includes(seat) && !proposal.agreed.includes(seat)) return 2;
  return seat !== null && waiting.includes(seat) && !seats[seat]?.bot ? 1 : 0;
}
