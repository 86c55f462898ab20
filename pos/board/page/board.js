// ES5, for the old browsers in TVs. The server chooses the words; this lays them out, always as text.
(function () {
  "use strict";

  var LINES = 3, RETRY_MS = 3000;
  var PHONE = "(max-width: 700px), (max-height: 500px), " +
    "(pointer: coarse) and (max-width: 1024px) and (min-height: 900px)";
  var FITTED = "#call, #selling, #countdown, #casino, #pays, #recent .line, .page h2";
  var LABELS = {
    results: "results", past: "results", hot: "hot_and_cold", "jump-label": "jump", "wager-label": "wager"
  };
  var MOST_SPOKEN = 2; // balls at once, as after an outage
  var pinned = location.pathname.split("/").pop(); // a game, or none to follow the action
  var onPhone = matchMedia(PHONE).matches && !/[?&]screen=tv(&|$)/.test(location.search);
  var board, pulse, cardFor, laidOut, refit;
  var balls = {};
  var drawn = {}; // what each part was last built from
  var wager = 0; // the reader's choice, in cents; 0 is what every board shows
  var spoken = {}; // each game's balls that have been dealt with, aloud or not
  var voiceOn = /[?&]voice=on(&|$)/.test(location.search); // for each screen to choose, or every phone would talk

  function part(id) { return document.getElementById(id); }

  function add(parent, tag, className, text) {
    var made = parent.appendChild(document.createElement(tag));
    made.className = className;
    made.textContent = text || "";
    return made;
  }

  function change(element, property, value) {
    if (element[property] === value) return;
    element[property] = value;
    refit = true;
  }

  function say(element, text) { change(element, "textContent", text); }
  function setClass(element, className) { change(element, "className", className); }
  function emptied(id) { refit = true; part(id).textContent = ""; return part(id); }
  function named(key) { return board.games.filter(function (game) { return game.key === key; })[0]; }

  // A part is built again only when it changes, or a phone would lose its place, or a menu that is open.
  function isNew(name, facts) {
    var before = drawn[name];
    drawn[name] = JSON.stringify(facts);
    return drawn[name] !== before;
  }

  function addLine(parent, words) {
    var line = add(parent, "div", "line");
    words.forEach(function (word) { add(line, "span", "", word); });
    return line;
  }

  function offer(id, choices) {
    if (!isNew(id, choices)) return;
    var menu = emptied(id);
    choices.forEach(function (choice) { add(menu, "option", "", choice[1]).value = choice[0]; });
  }

  function place(element, box) {
    Object.keys(box).forEach(function (side) { element.style[side] = box[side] + "%"; });
  }

  function buildCard(key) {
    var card = board.cards[key], whole = emptied("card"), gap = 1.2;
    var width = (100 + gap) / card.panels.length;
    balls = {};
    card.panels.forEach(function (panel, index) {
      var box = add(whole, "div", "panel"), top = panel.heading ? 12 : 1;
      var across = 98 / card.across, down = (99 - top) / Math.ceil(panel.cells.length / card.across);
      place(box, { left: index * width, width: width - gap });
      if (panel.heading) place(add(box, "div", "column", panel.heading), { height: top });
      panel.cells.forEach(function (name, n) {
        var cell = add(box, "div", "cell");
        place(cell, {
          left: 1 + (n % card.across) * across, top: top + Math.floor(n / card.across) * down,
          width: across, height: down
        });
        balls[name] = add(cell, "div", "ball", String(parseInt(name, 10)));
        balls[name].setAttribute("data-cell", name);
      });
    });
    cardFor = key + board.language;
  }

  function fitCard() {
    var cell = document.querySelector(".cell");
    part("card").style.fontSize = Math.min(cell.offsetWidth, cell.offsetHeight) / 1.92 + "px";
  }

  // Text that is too wide for its place gets smaller, since nobody can scroll a TV.
  function fitText(element) {
    element.style.fontSize = "";
    for (var tries = 0; tries < 6 && element.scrollWidth > element.clientWidth; tries++) {
      var size = parseFloat(getComputedStyle(element).fontSize);
      element.style.fontSize = size * Math.min(element.clientWidth / element.scrollWidth, 0.98) + "px";
    }
  }

  function fitTexts() {
    [].forEach.call(document.querySelectorAll(FITTED), fitText);
    refit = false;
  }

  function layOutPrizes(prizes) {
    if (!isNew("prizes", [prizes, board.labels.catch])) return;
    var pays = emptied("pays"), pages = emptied("pages"), titles = [["", "…"]];
    add(pays, "span", "", board.labels.catch);
    add(pays, "span", "", prizes.pays);
    say(part("limit"), prizes.limit);
    prizes.pages.forEach(function (tables) {
      var page = add(pages, "div", "page");
      tables.forEach(function (table) {
        var continued = table.title === titles[titles.length - 1][1];
        if (!continued) titles.push([pages.querySelectorAll("h2").length, table.title]);
        add(page, "h2", "", table.title);
        table.rows.forEach(function (row) { addLine(page, row); });
      });
    });
    offer("jump", titles);
  }

  function showPrizes(game) {
    if (!isNew("chosen", [wager, game.prizes])) return;
    if (!wager) return layOutPrizes(game.prizes);
    var request = new XMLHttpRequest(), chosen = drawn.chosen;
    request.open("GET", "api/prizes/" + game.key + "?wager=" + wager + "&lang=" + board.language);
    request.timeout = 4 * RETRY_MS;
    request.onloadend = function () {
      if (chosen !== drawn.chosen) return;
      if (request.status === 200) layOutPrizes(JSON.parse(request.responseText));
      else setTimeout(function () { drawn.chosen = ""; }, RETRY_MS);
    };
    request.send();
  }

  function jump() {
    var title = part("pages").querySelectorAll("h2")[part("jump").value];
    if (title) scrollBy(0, title.getBoundingClientRect().top - part("choices").offsetHeight);
  }

  // Other games' draws take the last lines, so that games which are called together are all seen.
  function showLines(game) {
    var others = pinned ? [] : pulse.others.map(function (key) { return named(key).line; });
    var own = game.recent.slice(0, LINES - others.length), lines = own.concat(others);
    if (!isNew("lines", lines)) return;
    var recent = emptied("recent");
    lines.forEach(function (words, n) { setClass(addLine(recent, words), n < own.length ? "line" : "line other"); });
  }

  function showNotices(game, live) {
    var stalled = pulse.stalled.filter(function (key) { return live && (!pinned || key === pinned); });
    var notices = stalled.map(function (key) { return named(key).stalled_words; }).concat(game.earlier_pay_table);
    say(part("notice"), notices.filter(Boolean).join("\n"));
  }

  function layOut(game) {
    if (cardFor !== game.key + board.language) buildCard(game.key);
    Object.keys(balls).forEach(function (name) {
      var order = game.lit.indexOf(name);
      setClass(balls[name], order < 0 ? "ball" : order < game.lit.length - 1 ? "ball lit" : "ball lit latest");
    });
    ["title", "heading", "call", "celebration"].forEach(function (id) { say(part(id), game[id]); });
    say(part("casino"), board.casino);
    say(part("practice"), board.labels.practice);
    document.documentElement.lang = board.language;
    [].forEach.call(part("languages").children, function (link) {
      setClass(link, link.lang === board.language ? "shown" : "");
    });
    document.title = game.title + " · " + board.casino;
    offer("wager", game.wagers);
    if (!game.wagers.some(function (choice) { return choice[0] === wager; })) wager = 0;
    part("wager").value = wager;
    Object.keys(LABELS).forEach(function (id) { say(part(id), board.labels[LABELS[id]]); });
    part("results").href = part("past").href = game.key + "/results";
    part("hot").href = game.key + "/hot";
    var meters = emptied("meters");
    game.meters.forEach(function (some) {
      var page = add(meters, "div", "page");
      some.forEach(function (words) {
        var meter = add(page, "div", "meter");
        add(meter, "div", "amount", words[0]);
        add(meter, "div", "offer", words[1]);
      });
    });
    if (!part("games").children.length) {
      board.games.forEach(function () { add(part("games"), "a", ""); });
    }
    laidOut = game;
  }

  function msLeft(game) { return game.countdown ? game.countdown.due_at - stream.now() : 0; }

  function isLastCall(game) { return msLeft(game) > 0 && msLeft(game) <= board.last_call_ms; }

  function timeLeft(game) {
    var seconds = Math.ceil(msLeft(game) / 1000);
    return seconds > 0 ? Math.floor(seconds / 60) + ":" + ("0" + (seconds % 60)).slice(-2) : "";
  }

  function speak(words) {
    var speech = new SpeechSynthesisUtterance(words);
    speech.lang = board.language;
    // Some browsers stay silent until the page is touched. The button then says so, and touching it is enough.
    speech.onerror = function (event) { if (event.error === "not-allowed") voiceOn = false; };
    speechSynthesis.speak(speech);
  }

  function speakNewBalls(shown) {
    board.games.forEach(function (game) {
      var before = spoken[game.key] || game.spoken; // a page that opens in mid-draw does not catch up
      var added = game.spoken.filter(function (words) { return before.indexOf(words) < 0; });
      spoken[game.key] = game.spoken;
      if (voiceOn && game === shown && window.speechSynthesis) added.slice(-MOST_SPOKEN).forEach(speak);
    });
  }

  function switchVoice() {
    voiceOn = !voiceOn;
    if (voiceOn) speak(board.labels.voice_on);
    else speechSynthesis.cancel();
    show();
  }

  // A link to this board keeps the page's language, and its voice.
  function keptSearch() {
    var kept = location.search.slice(1).split("&").filter(function (pair) { return pair && !/^voice=/.test(pair); });
    if (voiceOn) kept.push("voice=on");
    return kept.length ? "?" + kept.join("&") : "";
  }

  function show() {
    if (!pulse) return;
    if (onPhone && !pinned) { // a reader keeps the game that they opened on
      pinned = pulse.featured;
      history.replaceState(null, "", pinned + location.search);
    }
    var live = stream.isLive(), game = named(pinned || pulse.featured);
    var left = live ? timeLeft(game) : "", lastCall = live && isLastCall(game);
    if (game !== laidOut) layOut(game);
    showPrizes(game);
    showLines(game);
    showNotices(game, live);
    var classes = [live ? "" : "stale", board.practice ? "practice" : "", game.calling ? "calling" : ""];
    setClass(document.body, classes.join(" "));
    say(part("stale"), board.labels.stale);
    setClass(part("next"), lastCall ? "last-call" : "");
    say(part("selling"), lastCall ? game.last_call_words : left ? game.closing_words : game.selling_words);
    say(part("countdown"), left || (!live ? "–" : game.on_sale ? board.labels.on_sale : board.labels.not_on_sale));
    setClass(part("countdown"), left ? "" : game.on_sale ? "words" : "words off");
    ["pages", "meters"].forEach(function (id) {
      [].forEach.call(part(id).children, function (page, n, all) {
        setClass(page, n === pulse.page % all.length ? "page open" : "page");
      });
    });
    board.games.forEach(function (each, n) {
      var link = part("games").children[n], time = live && timeLeft(each);
      var drawing = pulse.stalled.indexOf(each.key) < 0 ? each.drawing_words : each.delayed_words;
      say(link, live && each.calling ? drawing : each.title + (time ? " " + time : ""));
      setClass(link, live && isLastCall(each) ? "last-call" : each === game ? "shown" : "");
      link.href = each.key + keptSearch();
      link.hidden = !(each.on_sale || each.calling || each.countdown || each === game);
    });
    part("voice").hidden = !window.speechSynthesis;
    say(part("voice"), voiceOn ? board.labels.voice_on : board.labels.voice_off);
    setClass(part("voice"), voiceOn ? "shown" : "");
    speakNewBalls(game);
    if (refit) fitTexts();
    fitCard();
  }

  var stream = followBoard("", function (newBoard, newPulse) {
    board = newBoard;
    pulse = newPulse;
    show();
  });
  part("voice").onclick = switchVoice;
  part("jump").onchange = jump;
  part("wager").onchange = function () { wager = Number(this.value); show(); };
  window.onresize = fitTexts;
  if (document.fonts) document.fonts.onloadingdone = fitTexts;
  if (onPhone) document.documentElement.className = "phone";
})();
