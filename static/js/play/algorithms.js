import { pageData } from "../lib/dom.js";

/** @type {{algorithms: Record<string, AlgorithmFacts>, usual: string}} */
const { algorithms, usual } = pageData();

/** What an algorithm can do, as the server's registry has it. */
export const algorithmFacts = (name = usual) => algorithms[name];
