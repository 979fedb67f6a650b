"""Speed, as ratios of CPU time from one run. See docs/results.md."""

from corpus import threads

# Here and in each command that is timed, idle threads would count as work.
threads.keep_to_one()
