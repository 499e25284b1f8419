/** search/usercode/games/game.py: how to draw a user's own game. */
interface GameLook {
  /** The columns and rows of its grid, or else of the text of its first position. */
  size: [number, number];
  has_grid: boolean;
  /** Whether its first moves take a piece from one cell to another. */
  is_carried: boolean;
}

interface GameFacts {
  look: GameLook | null;
  move_words: string;
}
