// What the server's messages say of users' code.

/** webapp/play/views.py */
interface SearchView {
  /** Who decided. A search that was stored before there was users' code has neither field. */
  role?: "weights" | "evaluate" | "choose" | "homework";
  file?: string | null;
}

/** webapp/play/thinking.py */
interface Thought {
  /** Whether a search that has failed will be tried again once its file is saved. */
  awaits_mending?: boolean;
}
