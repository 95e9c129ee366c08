// Puts the words of a few sentences into columns, so that the conditions of an item can be read against each other.

export interface AlignedWord {
  text: string;
  inRegion: boolean;
}

/** For each sentence, the place of its word in this column, if it has one. */
export type Column = (number | null)[];

/** Regions are what is compared, so they line up even if their words differ. Other differing words pair off. */
const gains = { sameWord: 2, bothInRegion: 3, gap: -0.5 };

function gainOf(word: AlignedWord, others: AlignedWord[]): number {
  const isSame = others.some(({ text }) => text.toLowerCase() === word.text.toLowerCase());
  const sharesRegion = word.inRegion && others.some(({ inRegion }) => inRegion);
  return (isSame ? gains.sameWord : 0) + (sharesRegion ? gains.bothInRegion : 0);
}

/** Needleman and Wunsch's alignment of one more sentence with the columns of those before it. */
function withSentence(columns: Column[], earlier: AlignedWord[][], words: AlignedWord[]): Column[] {
  const held = columns.map((column) => column.flatMap((place, row) => earlier[row]?.[place ?? -1] ?? []));
  const width = words.length + 1;
  // The most that can be gained from each column and word onwards.
  const best = new Float64Array((columns.length + 1) * width);
  const bestFrom = (column: number, place: number) => best[column * width + place] ?? 0;
  function steps(column: number, place: number) {
    const [others, word] = [held[column], words[place]];
    return {
      pair: others && word ? gainOf(word, others) + bestFrom(column + 1, place + 1) : -Infinity,
      skip: others ? gains.gap + bestFrom(column + 1, place) : -Infinity,
      insert: word ? gains.gap + bestFrom(column, place + 1) : -Infinity,
    };
  }
  for (let column = columns.length; column >= 0; column--) {
    for (let place = words.length - (column === columns.length ? 1 : 0); place >= 0; place--)
      best[column * width + place] = Math.max(...Object.values(steps(column, place)));
  }

  const aligned: Column[] = [];
  for (let [column, place] = [0, 0]; column < columns.length || place < words.length;) {
    const { pair, skip, insert } = steps(column, place);
    if (pair >= Math.max(skip, insert)) aligned.push([...(columns[column++] ?? []), place++]);
    else if (skip >= insert) aligned.push([...(columns[column++] ?? []), null]);
    else aligned.push([...earlier.map(() => null), place++]);
  }
  return aligned;
}

/** The longest go first, so that a shorter one finds its words already placed and need not guess. */
export function alignWords(sentences: AlignedWord[][]): Column[] {
  const order = [...sentences.keys()].sort((a, b) => (sentences[b]?.length ?? 0) - (sentences[a]?.length ?? 0));
  const sorted = order.map((row) => sentences[row] ?? []);
  return sorted
    .reduce<Column[]>((columns, words, row) => withSentence(columns, sorted.slice(0, row), words), [])
    .map((column) => sentences.map((_, row) => column[order.indexOf(row)] ?? null));
}
