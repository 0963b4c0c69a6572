// The games that the visitor has opened. They are kept in IndexedDB, because in localStorage they
// could leave no room for the saves.
const [DATABASE, STORE] = ['tefuda', 'games'];

// Resolve to the result of the request that `action(store)` makes, once that is committed.
async function transact(mode, action) {
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: 'name' });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = action(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

// A browser that refuses storage has none.
export const openedGames = () => transact('readonly', (store) => store.getAll()).catch(() => []);

export const keepGame = (game) => transact('readwrite', (store) => store.put(game));

export const forgetGame = ({ name }) => transact('readwrite', (store) => store.delete(name));
