// The page for a table, whether it is played at, watched, or shown on a TV.

import { Frame } from "../frame/frame.js";
import { eventLine, LogPanel } from "../frame/log.js";
import { momentOf, placesOf } from "../frame/moments.js";
import { movingPieces, pulseLit } from "../frame/motion.js";
import { Playback } from "../frame/playback.js";
import { drawStrip } from "../frame/strip.js";
import { TapGuard } from "../frame/tap-guard.js";
import { kindOf } from "../kit/chooser.js";
import { TableScene } from "../kit/scene.js";
import { ending } from "../learning/ending.js";
import { explanation } from "../learning/inspecting.js";
import { KeptSeat } from "../learning/kept-seat.js";
import { isMuted } from "../manners/muted.js";
import { Rematch } from "../manners/rematch.js";
import { hasResigned } from "../manners/resigning.js";
import { isTakeBack } from "../manners/take-backs.js";
import { Attendance } from "../remote/attendance.js";
import { Notices } from "../remote/notices.js";
import { recap } from "../remote/recap.js";
import { t } from "../translations/words.js";
import { attempt } from "../ui/dialogs.js";
import { build, button, h, render } from "../ui/dom.js";
import { sound } from "../ui/sounds.js";
import { stayAwake } from "../ui/wake-lock.js";
import { bar } from "./bar.js";
import { whatNext } from "./commands.js";
import { invitation } from "./invitation.js";
import { Turn } from "./turn.js";
import { waitingRoom } from "./waiting-room.js";

const LINGER_MS = 700;
const RECENT = 8;
const TV_CARD_SECONDS = 10;

export class TablePage {
  #spoken = build(h(".spoken", { role: "log" }));
  #guard = new TapGuard();
  #listening = new AbortController();
  /** @type {number[]} */ #scores = [];
  /** @type {{inputs: unknown[], zones: Zone[]}} */ #drawn = { inputs: [], zones: [] };
  #wasMyTurn = false;
  /** @type {Promise<import("../frame/playback.js").Moment> | null} */ #ending = null;
  /** @type {string | undefined} The lesson's page that was drawn last. */ #taught;
  #unread = 0;
  #cardSeconds = 0;
  #wasHost = false;
  /** @type {AbortController | null} */ #awake = null;
  /** @type {string[]} What changed while the player was away, until play goes on. */
  #changed = [];

  /**
   * @param {Connection} connection @param {import("../connection/journal.js").Journal} journal
   * @param {MyTables} mine
   * @param {import("../kit/loading.js").LoadedBoard} loaded
   * @param {Data} game Its entry in `games`. @param {Data} described @param {boolean} forTv
   * @param {Night | null} night @param {Sharing | null} sharing
   */
  constructor(
    connection,
    journal,
    mine,
    loaded,
    game,
    described,
    forTv,
    night = null,
    sharing = null,
  ) {
    this.night = night;
    this.sharing = sharing;
    this.connection = connection;
    this.journal = journal;
    this.loaded = loaded;
    this.game = game;
    this.described = described;
    this.forTv = forTv;
    this.scene = new TableScene(connection.view ?? {}, described);
    this.title = game.title;
    this.code = this.scene.table.code;
    this.log = new LogPanel(forTv ? null : connection);
    this.frame = new Frame(() => this.#draw(), this.log.element, this.#spoken);
    this.element = this.frame.element;
    this.element.classList.toggle("tv", forTv);
    this.turn = new Turn(connection, () => this.#step());
    this.keptSeat =
      this.scene.table.lesson && this.scene.you !== null ? new KeptSeat(connection) : null;
    this.turn.guide.keptSeat = this.keptSeat;
    this.playback = new Playback((caption) => {
      this.#followCaption(caption);
      this.#draw();
    });
    this.notices = new Notices(connection, mine, () => this.#draw());
    /** @type {Rematch} */
    this.rematch = new Rematch(this, mine, () => this.#draw());
    this.attendance = new Attendance(connection, mine, (news) =>
      attempt(() => this.#catchUp(news)),
    );

    this.frame.onTouch = (id, about) => this.turn.touch(id, about);
    this.frame.explain = (thing) => explanation(this.scene, loaded.board, thing);
    const options = { signal: this.#listening.signal };
    addEventListener("keydown", (event) => this.#onKey(event), options);
    this.element.addEventListener("click", () => this.#skipCaptions());
    this.ticker = setInterval(() => this.#tick(), 1000);
    // Whoever had the device before may have muted someone.
    journal.merge();
    queueMicrotask(() => this.update());
  }

  /** Whether the viewer has the host's controls, as a night's organiser does. @returns {boolean} */
  get isHost() {
    const { table, you } = this.scene;
    return !this.forTv && (you === table.host || Boolean(this.night?.isOrganiserAt(table)));
  }

  leave() {
    this.attendance.report();
  }

  close() {
    this.attendance.close();
    clearInterval(this.ticker);
    this.playback.skip();
    this.#guard.close();
    this.keptSeat?.close();
    this.rematch.close();
    this.#awake?.abort();
    this.#listening.abort();
    this.loaded.unload();
  }

  /** @param {Data} message */
  update(message = {}) {
    const { view } = this.connection;
    if (!view || view.table.code !== this.code || this.#listening.signal.aborted) return;
    // A big night changes often, and hardly ever for this table.
    if (message.type === "night_patch" && this.isHost === this.#wasHost) return;
    const scene = new TableScene(view, this.described);
    this.scene = scene;
    this.#wasHost = this.isHost;
    this.#keepAwake(this.forTv || (view.table.status === "playing" && !view.table.slow));
    this.rematch.follow();
    const myTurn = view.table.waiting.includes(view.you) && !hasResigned(view.table, view.you);
    if (myTurn && !this.#wasMyTurn) sound("turn");
    this.#wasMyTurn = myTurn;
    const prefix = myTurn && !this.connection.isResting ? `▶ ${t("Your turn")} · ` : "";
    this.title = prefix + this.game.title;
    this.attendance.hear(message);
    this.notices.hear(message);
    const isHeard = message.type === "chat" && !message.earlier && !message.lines.every(isMuted);
    if (isHeard && !this.log.isInSight) this.#unread++;
    if (scene.public) this.loaded.use((board) => this.#play(board, message.events ?? []));
    this.#speak(message);
    if (scene.table.result && this.journal.isRecalled && !this.#ending) {
      this.#ending = ending(scene, this.connection, this.loaded, this.described, this.journal.stop);
      this.#showEnding();
      sound(scene.table.result.winners.includes(scene.you) ? "won" : "ended");
    }
    if (message.type === "patch") movingPieces(this.element, () => this.#draw());
    else this.#draw();
  }

  /** @param {boolean} isWanted */
  #keepAwake(isWanted) {
    if (isWanted === Boolean(this.#awake)) return;
    this.#awake?.abort();
    this.#awake = isWanted ? new AbortController() : null;
    if (this.#awake) stayAwake(this.#awake.signal);
  }

  async #showEnding() {
    const moment = await this.#ending;
    if (moment && !this.playback.moments.includes(moment)) this.playback.hold(moment);
    this.#draw();
  }

  /** @param {import("../remote/attendance.js").News} news */
  async #catchUp(news) {
    const { playback, log } = this;
    const { isNew, card, changed } = await recap(this, news);
    log.markNew(isNew);
    const unread = this.journal.lastSaid(news.unread).length;
    if (!log.isInSight) this.#unread = Math.max(this.#unread, unread);
    if (card) {
      playback.skip();
      // It tells all that any other card does, except the result.
      playback.moments = [card, ...playback.moments.filter(({ look }) => look === "ending")];
      this.#changed = changed;
    }
    this.#draw();
  }

  /** @param {Board} board @param {Data[]} events */
  #play(board, events) {
    const { scene, playback } = this;
    const scores = scene.names.map((_, seat) => board.player?.(scene, seat).score ?? 0);
    if (events.some(isTakeBack)) {
      // What was still being told has not happened after all.
      playback.skip();
      [playback.moments, this.#scores] = [[], scores];
    }
    const gains = scores.map((score, seat) => score - (this.#scores[seat] ?? score));
    const moment = momentOf(scene, events, gains);
    const ids = events.length ? this.frame.stage.ids : [];
    const captions = events.map((event) => ({
      // What players have done themselves needs no caption over their next decision.
      text: (event.seat !== scene.you || isTakeBack(event)) && eventLine(scene, event),
      places: placesOf(event, scene, board, ids),
    }));
    this.#scores = scores;
    if (events.length) this.#changed = [];
    if (events.length && !scene.table.result)
      sound(gains[scene.you] > 0 ? "points" : moment ? "moment" : "piece");
    if (moment) return playback.hold(moment);
    const wasIdle = !playback.caption;
    playback.add(captions);
    if (wasIdle) this.#followCaption(playback.caption);
  }

  /** @param {import("../frame/playback.js").Caption | null} caption */
  #followCaption(caption) {
    const { stage } = this.frame;
    if (caption?.isRecap) {
      // A recap ends with a caption of no words, which returns to the player's decision.
      if (!caption.text) stage.goTo(this.turn.chooser?.focus ?? []);
      else if (caption.places.length) stage.goTo([caption.places.map(kindOf)]);
    } else if (caption && !this.#wasMyTurn) stage.follow(caption.places);
  }

  #skipCaptions() {
    if (!this.playback.caption) return;
    this.playback.skip();
    this.frame.cover(this.#card(), this.#caption());
  }

  /** Tell a screen reader the news, whether or not the log is open. @param {Data} message */
  #speak({ type, earlier, events, lines }) {
    if (!["patch", "chat"].includes(type) || earlier) return;
    const { scene, journal, log } = this;
    const news = events?.map((/** @type {Data} */ event) => eventLine(scene, event)) ?? [];
    const said = lines ? journal.entries.filter(({ line }) => lines.includes(line)) : [];
    if (news.length + said.length === 0) return;
    const told = [...news, ...said.map((entry) => log.line(scene, entry))];
    this.#spoken.replaceChildren(...told.map(build));
  }

  /** The player has taken a step towards a move. */
  #step() {
    const { chooser } = this.turn;
    this.playback.skip();
    this.playback.moments.length = 0;
    this.#changed = [];
    const focus = chooser?.focus.filter((ids) => ids.length);
    const onStage = new Set(this.frame.stage.ids.map(kindOf));
    if (focus?.flat().some((id) => onStage.has(id))) this.frame.stage.goTo(focus);
    this.#draw();
    if (chooser?.group && !chooser.touched.length) pulseLit(this.element);
  }

  #draw() {
    if (this.#listening.signal.aborted) return;
    const { scene, frame, turn, element } = this;
    const focused = document.activeElement;
    const wasPlaying = element.contains(focused) && !this.log.element.contains(focused);
    element.classList.toggle("my-turn", this.#wasMyTurn);
    element.classList.toggle("waiting-room", !scene.public);
    element.classList.toggle("over", Boolean(scene.table.result) && !this.forTv);
    this.loaded.use((board) => {
      if (turn.follow(scene, board) && !scene.prompt?.optional) {
        // What the player has just done gets a moment in sight before the stage moves on.
        const isShowing = this.playback.caption?.places.length && !this.playback.caption.text;
        frame.stage.goTo(turn.chooser?.focus ?? [], isShowing ? LINGER_MS : 0);
        frame.stage.zoomOut();
      }
      const { page } = turn.guide;
      if (page?.text !== this.#taught && page?.show.length && !turn.chooser)
        frame.stage.goTo([page.show]);
      this.#taught = page?.text;
      Object.assign(scene, { chooser: turn.chooser, inspecting: turn.inspecting });
      scene.opening = this.journal.opening;
      const openLog = (/** @type {boolean} */ open) => this.#openLog(open);
      render(
        frame.bar,
        bar(this, board, this.#unread, openLog, () => this.#draw()),
      );
      drawStrip(frame, scene, board, this.connection);
      frame.stage.draw(this.#zones(board));
      const hasRoom = scene.public && !this.forTv && !this.notices.card(scene);
      const notice = hasRoom && this.notices.current(scene);
      render(frame.dock, this.sharing?.handOver, notice, this.#dock(board));
    });
    this.log.draw(scene, this.journal.entries);
    frame.cover(this.#card(), this.#caption());
    this.#guard.isOn = scene.public !== null;
    this.#guard.watch(element, [turn.chooser?.prompt.id, this.playback.moments.length]);
    // The keyboard must not be dropped at the top of the page each time a button goes.
    if (wasPlaying && document.activeElement === document.body)
      frame.dock.focus({ preventScroll: true });
  }

  /** Most drawings are for a tab, a note or a caption, and leave the zones as they were.
   * @param {Board} board */
  #zones(board) {
    const { scene } = this;
    const inputs = [board, scene, scene.chooser?.lit, scene.preview, scene.inspecting];
    if (inputs.some((input, index) => input !== this.#drawn.inputs[index]))
      this.#drawn = { inputs, zones: scene.public ? board.zones(scene) : [] };
    return this.#drawn.zones;
  }

  /** On a player's turn it covers nothing, if its words can be read in the dock or the log. */
  #caption() {
    const [{ caption }, { page }] = [this.playback, this.turn.guide];
    if (page?.show.length) return { text: null, places: page.show };
    if (!caption) return { text: null, places: this.#changed };
    if (caption.isRecap || !this.#wasMyTurn) return caption;
    const isReadable =
      this.log.isInSight || (this.frame.dock.querySelector(".recent")?.clientHeight ?? 0) >= 18;
    return isReadable ? { ...caption, text: null } : caption;
  }

  #card() {
    const { scene } = this;
    if (scene.public)
      return this.notices.card(scene) || this.rematch.card() || this.playback.card();
    const notice = !this.forTv && this.notices.current(scene);
    return waitingRoom(this, notice);
  }

  /** @param {Board} board */
  #dock(board) {
    const { scene, connection, playback, journal } = this;
    if (!scene.public) return null;
    if (this.forTv) return invitation(connection, scene.table.night ?? this.code);
    const latest = journal.entries.slice(-RECENT).reverse();
    const lines = latest.map((entry) => this.log.line(scene, entry));
    const recent = h(".recent", { "aria-hidden": "true" }, lines);
    // A lesson waits until a card has been read, since that hides what it would point at.
    if (this.turn.guide.isOn && playback.moments.length) return h(".spare", {}, recent);
    if (!scene.table.result) return this.turn.dock(scene, board, recent, () => this.#draw());
    const buttons = whatNext(this).map(([label, deed], index) =>
      button(label, deed, index ? "" : "main"),
    );
    return h(
      ".offers.what-next",
      {},
      buttons,
      button(t("The result"), () => {
        playback.moments.length = 0;
        this.rematch.putOff();
        this.#showEnding();
      }),
    );
  }

  /** @param {boolean} open */
  #openLog(open) {
    this.element.classList.toggle("log-open", open);
    this.#unread = 0;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "Escape" || event.isComposing || document.querySelector("dialog[open]"))
      return;
    const { frame, playback, turn } = this;
    const isCovered =
      frame.note || this.#card() || turn.inspecting || this.element.matches(".log-open");
    if (!isCovered && turn.chooser?.hasBegun) return turn.back();
    [frame.note, playback.moments, turn.inspecting] = [null, [], false];
    playback.skip();
    this.notices.putOff(this.scene);
    this.rematch.putOff();
    this.element.classList.remove("log-open");
    this.#draw();
  }

  #tick() {
    const { scene, playback } = this;
    if (this.frame.dock.querySelector(":scope > .deadline")) this.#draw();
    else if (scene.public && scene.table.clock)
      this.loaded.use((board) => drawStrip(this.frame, scene, board, this.connection));
    // Nobody can touch a TV, so there a card goes by itself. The result stays.
    const mayGo = this.forTv && playback.moments.some(({ look }) => look !== "ending");
    this.#cardSeconds = mayGo ? this.#cardSeconds + playback.moments.length : 0;
    if (this.#cardSeconds < TV_CARD_SECONDS) return;
    this.#cardSeconds = 0;
    playback.dismiss(1);
  }
}
