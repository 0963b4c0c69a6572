// Promises that depend on time.
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Reject with a TimeoutError if a promise takes longer than `ms`.
export function within(ms, promise) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(reject, ms, new DOMException('no answer', 'TimeoutError'));
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}
