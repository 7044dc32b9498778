# A config.yml for lichess-bot. Settings that are left out take lichess-bot's defaults.
token: "your token"              # or set LICHESS_BOT_TOKEN
url: "https://lichess.org/"

engine:
  dir: "./engines/"
  name: "rookery"
  protocol: "uci"
  ponder: true
  uci_options:
    Threads: 2                   # your cores, divided by challenge.concurrency
    Hash: 256                    # MB for each game
    Move Overhead: 100           # ms; raise it if games are lost on time
    UCI_ShowWDL: true
    # SyzygyPath: "./syzygy/"

move_overhead: 2000              # ms that lichess-bot holds back for network lag
abort_time: 30

challenge:
  concurrency: 1
  # Not fromPosition: such a challenge may have more than sixteen men a side, which Rookery refuses.
  variants: [standard, chess960]
  time_controls: [bullet, blitz, rapid, classical]
  modes: [casual, rated]
  accept_bot: true
