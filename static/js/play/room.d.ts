// What the server sends of a game in play.

/** webapp/play/room.py */
interface GameState {
  revision: string;
  frames: Frame[];
  legal: LegalFrame[];
  side: "first" | "second" | "both" | "none";
  players: string[];
  engines: Record<string, string>[];
  searches: Record<string, string>[];
  is_stored: boolean;
  query: string;
  paused: boolean;
  can_take_back: boolean;
  search: string | null;
  friends?: Friends;
}

type Offer = "take_back" | "draw" | "rematch" | "help";

/** webapp/play/friend_room.py */
interface Friends {
  /** A watcher has none. */
  seat: number | null;
  has_guest: boolean;
  given_plies: number;
  names: string[];
  /** These two give the seat that made each offer. */
  offers: Partial<Record<Offer, number>>;
  declined: Partial<Record<Offer, number>>;
  possible_offers: Offer[];
  has_help: boolean;
  may_study: boolean;
  /** The id of the next game. */
  rematch: string | null;
}

/** webapp/play/friend_room.py; the event `presence`. */
interface Presence {
  /** For each seat, until the other may end the game. A player who is there has null. */
  seconds_left: (number | null)[];
  watchers: number;
}
