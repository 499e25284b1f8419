import { pageData } from "../lib/dom.js";

/** @type {{algorithms: Record<string, AlgorithmFacts>, usual: string}} */
export const { algorithms, usual } = pageData();

/** What an algorithm can do, as the server's registry has it. */
export const algorithmFacts = (name = usual) => algorithms[name];

/** @param {string} name Whether a user's evaluation can take the place of its weights. */
export const takesEvaluation = (name) => algorithms[name].settings.includes("evaluate");
