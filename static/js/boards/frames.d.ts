// The marks of search/coach/marks.py. Each pair has the cells of the first side and of the second.

interface Frame {
  /** Only in a game that has marks, and for someone who may study it. */
  threats?: number[][];
}

interface GameFacts {
  marks: { favored: number[][]; key: string } | null;
}
