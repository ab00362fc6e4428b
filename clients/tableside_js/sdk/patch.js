/** @typedef {Record<string, any>} Data */

/**
 * Apply a patch's ops to a view, in place. Throws if one does not fit.
 * @param {Data} view @param {[(string | number)[], unknown?][]} ops
 */
export function applyOps(view, ops) {
  for (const [path, ...value] of ops) {
    let parent = view;
    for (const step of path.slice(0, -1)) {
      if (!Object.hasOwn(parent, step)) throw new Error(`The view has nothing at ${step}.`);
      parent = parent[step];
    }
    const last = path[path.length - 1];
    const appends = !Array.isArray(parent) || last === parent.length;
    if (!path.length || !(Object.hasOwn(parent, last) || (value.length && appends))) {
      throw new Error(`The view has nothing at ${last}.`);
    }
    if (value.length) parent[last] = copyOf(value[0]);
    else if (Array.isArray(parent)) parent.splice(Number(last), 1);
    else delete parent[last];
  }
  return view;
}

/** A deep copy. The browsers of some TVs have no `structuredClone`.
 * @template T @param {T} value @returns {T} */
export const copyOf = (value) => JSON.parse(JSON.stringify(value));
