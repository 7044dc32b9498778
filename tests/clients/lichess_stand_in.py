"""Enough of the Lichess bot API, on loopback, to offer a bot one game and play it."""

import contextlib
import json
import queue
import random
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import chess

TOKEN = "stand-in"
GAME = "game0001"
BOT = {"id": "bot", "name": "bot", "username": "bot", "title": "BOT", "rating": 2000, "perfs": {}}
OPPONENT = {"id": "opponent", "name": "opponent", "rating": 1500}
# Long enough that the bot's own lag on a busy machine does not lose the game.
CLOCK_SECONDS = 60


def variant_of(board):
    """Lichess's key and name for a game that starts so."""
    if board.chess960:
        return "chess960", "Chess960"
    if board.fen() == chess.STARTING_FEN:
        return "standard", "Standard"
    return "fromPosition", "From Position"


class StandIn(ThreadingHTTPServer):
    """The bot has White. Black moves at random."""

    def __init__(self, board):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.board = board
        self.bot_clock = CLOCK_SECONDS
        self.turn_started = None
        self.status = "started"
        self.finished = threading.Event()
        self.events = queue.SimpleQueue()
        self.game_events = queue.SimpleQueue()
        self.generator = random.Random(1)
        key, name = variant_of(board)
        self.terms = {
            "id": GAME,
            "rated": False,
            "speed": "bullet",
            "perf": {"name": "Bullet"},
            "variant": {"key": key, "name": name},
            "initialFen": "startpos" if key == "standard" else board.fen(),
        }
        control = {"type": "clock", "limit": CLOCK_SECONDS, "increment": 0}
        challenge = {"challenger": OPPONENT, "destUser": BOT, "color": "black"}
        self.events.put(
            {"type": "challenge", "challenge": self.terms | challenge | {"timeControl": control}}
        )

    def start_game(self):
        game = {"id": GAME, "gameId": GAME, "opponent": {"username": OPPONENT["name"]}}
        self.events.put({"type": "gameStart", "game": game})
        self.game_events.put(
            {
                **self.terms,
                "type": "gameFull",
                "clock": {"initial": CLOCK_SECONDS * 1000, "increment": 0},
                "createdAt": int(time.time() * 1000),
                "white": BOT,
                "black": OPPONENT,
                "state": self.state(),
            }
        )

    def play(self, move):
        # As on Lichess, the first move is free.
        if self.turn_started is not None:
            self.bot_clock -= time.monotonic() - self.turn_started
        if move not in (legal.uci() for legal in self.board.legal_moves):
            self.status = "cheat"
        elif self.bot_clock < 0:
            self.status = "outoftime"
        else:
            self.board.push_uci(move)
            if not self.board.is_game_over():
                self.board.push(self.generator.choice(list(self.board.legal_moves)))
            if self.board.is_game_over():
                self.status = "mate" if self.board.is_checkmate() else "draw"
        self.turn_started = time.monotonic()
        self.game_events.put(self.state())
        if self.status != "started":
            self.game_events.put(None)

    def state(self):
        state = {
            "type": "gameState",
            "moves": " ".join(move.uci() for move in self.board.move_stack),
            "wtime": int(self.bot_clock * 1000),
            "btime": CLOCK_SECONDS * 1000,
            "winc": 0,
            "binc": 0,
            "status": self.status,
        }
        if self.status == "mate":
            state["winner"] = chess.COLOR_NAMES[not self.board.turn]
        return state


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = self.path.partition("?")[0]
        if path == "/api/stream/event":
            # This stream ends only when the bot does.
            with contextlib.suppress(ConnectionError):
                self.stream(self.server.events)
            self.close_connection = True
        elif path == f"/api/bot/game/stream/{GAME}":
            self.stream(self.server.game_events)
            self.server.finished.set()
        else:
            self.reply({"/api/account": BOT, "/api/account/playing": {"nowPlaying": []}}.get(path))

    def do_POST(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.partition("?")[0]
        if path == f"/api/challenge/{GAME}/accept":
            self.server.start_game()
        elif path == f"/api/challenge/{GAME}/decline":
            self.server.status = "declined"
        elif path.startswith(f"/api/bot/game/{GAME}/move/"):
            self.server.play(path.rpartition("/")[2])
        self.reply({TOKEN: {"scopes": "bot:play"}} if path == "/api/token/test" else {"ok": True})

    def reply(self, content):
        body = json.dumps(content).encode()
        self.send_response(404 if content is None else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def stream(self, events):
        """Sends events until None, with an empty line each second to show that it is alive."""
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        while True:
            try:
                event = events.get(timeout=1)
                chunk = b"" if event is None else json.dumps(event).encode() + b"\n"
            except queue.Empty:
                chunk = b"\n"
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
            if not chunk:
                return

    def log_message(self, *_):
        pass
