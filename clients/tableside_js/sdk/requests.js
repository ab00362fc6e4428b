// What the connection must know about each kind of request.

export const SAFE_TO_RESEND = [
  ..."move join watch sync detach games describe tables lobby history".split(" "),
  ..."wave_on standing end_lesson devices seen follow_mine notifications".split(" "),
  ..."spectators nights attend unfollow_night plan_tables export_night".split(" "),
  ..."ping offer_bot".split(" "),
];
// These change something, so they are safe to resend only with `once`.
export const NEEDS_ONCE = [
  ..."create learn rematch claim leave transfer undo chat".split(" "),
  ..."add_bot start free_seat seat_bot resize set_clock pause end propose vote".split(" "),
  ..."link_device sign_out make_recovery_key delete_identity notify notify_device".split(" "),
  ..."swap_seats shuffle_seats decline resign set_table remove_spectator".split(" "),
  ..."create_night set_night set_guest set_tables seat_guest run_table".split(" "),
];
export const ARRIVALS = "create learn rematch claim join watch".split(" ");
// What these ask for lasts only as long as a socket does.
export const SUBSCRIPTIONS = ["lobby", "follow_mine"];
