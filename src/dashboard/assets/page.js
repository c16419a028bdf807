// Every page works without this. It adds refreshing in place, local times, confirmation and the theme switch.
'use strict';

const REFRESH_MS = 2000;
const NOTICE_MS = 5000;
const PATIENCE_MS = 30000;
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const clock = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' });

let latest = 0;
let refreshTimer;
let noticeTimer;

// A browser may refuse storage; the theme then lasts for one page.
function storedTheme(theme) {
  try {
    if (theme) localStorage.setItem('scheduler-theme', theme);
    return localStorage.getItem('scheduler-theme');
  } catch {
    return theme;
  }
}

function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = storedTheme(isDark ? 'light' : 'dark');
}

function localise(page) {
  for (const time of page.querySelectorAll('time')) {
    time[time.matches('.moment') ? 'textContent' : 'title'] = clock.format(new Date(time.dateTime));
  }
  for (const title of page.querySelectorAll('title[data-time]')) {
    title.textContent = `${clock.format(new Date(title.dataset.time))}\n${title.textContent}`;
  }
}

// Changes only what differs, so that focus, typing, scrolling and open attempts survive a refresh.
function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.data = fresh.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === 'open' || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const unused = [...old.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const index = unused.findIndex((other) => other.nodeName === child.nodeName && other.id === child.id);
    if (index < 0) return child;
    morph(unused[index], child);
    return unused.splice(index, 1)[0];
  });
  unused.forEach((child) => child.remove());
  children.forEach((child, index) => {
    if (old.childNodes[index] !== child) old.insertBefore(child, old.childNodes[index] ?? null);
  });
}

function show(page) {
  const focused = document.activeElement;
  localise(page);
  for (const id of ['content', 'status']) morph(byId(id), page.getElementById(id));
  document.title = page.title;
  if (document.activeElement !== focused) (focused.isConnected ? focused : byId('content')).focus({ preventScroll: true });
}

function notify(text) {
  clearTimeout(noticeTimer);
  byId('notice').textContent = text;
  noticeTimer = setTimeout(() => byId('notice').replaceChildren(), NOTICE_MS);
}

// Fetches this page again, with a form to post or without.
async function load(body) {
  const turn = ++latest;
  clearTimeout(refreshTimer);
  try {
    const method = body ? 'POST' : 'GET';
    const response = await fetch(location.href, { method, body, signal: AbortSignal.timeout(PATIENCE_MS) });
    const text = await response.text();
    const isPlain = response.headers.get('Content-Type')?.startsWith('text/plain');
    const page = new DOMParser().parseFromString(isPlain ? '' : text, 'text/html');
    if (!page.querySelector('.tools > #status')) {
      throw new Error(isPlain ? text : `The server answered ${response.status} with another page. Try reloading.`);
    }
    if (body) notify((page.getElementById('trouble') ?? page.getElementById('notice')).textContent);
    if (turn === latest) show(page);
  } catch (error) {
    const status = byId('status').firstElementChild;
    if (body || status.textContent !== 'Out of date') notify(error.message);
    Object.assign(status, { className: 'status failed', textContent: 'Out of date' });
  }
  if (turn === latest) refreshTimer = setTimeout(refresh, REFRESH_MS);
}

function refresh() {
  clearTimeout(refreshTimer);
  const isSelecting = !getSelection().isCollapsed;
  if (byId('live').ariaPressed === 'true' && !document.hidden && !isSelecting) load();
  else refreshTimer = setTimeout(refresh, REFRESH_MS);
}

if (storedTheme()) root.dataset.theme = storedTheme();

addEventListener('DOMContentLoaded', () => {
  localise(document);
  notify(byId('notice').textContent);
  byId('live').hidden = byId('theme').hidden = false;
  byId('theme').addEventListener('click', switchTheme);
  byId('live').addEventListener('click', ({ target }) => {
    target.ariaPressed = target.ariaPressed !== 'true';
    refresh();
  });
  document.addEventListener('visibilitychange', refresh);
  refreshTimer = setTimeout(refresh, REFRESH_MS);
});

addEventListener('submit', (event) => {
  const { target: form, submitter: button } = event;
  if (form.method !== 'post') return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, button));
  if (!button.dataset.confirm || confirm(button.dataset.confirm)) load(body);
});

addEventListener('keydown', (event) => {
  const search = document.querySelector('[type=search]');
  if (event.key === '/' && search && !event.target.matches('input') && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.select();
    search.focus();
  }
});
