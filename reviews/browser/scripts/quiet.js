// Resolves once the document has not changed for a while, or when time is up.
(({ quietMs, mostMs }) => new Promise((resolve) => {
  const finish = () => { observer.disconnect(); resolve(true); };
  let timer = setTimeout(finish, quietMs);
  const observer = new MutationObserver(() => { clearTimeout(timer); timer = setTimeout(finish, quietMs); });
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  setTimeout(finish, mostMs);
}))
