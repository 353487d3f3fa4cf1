"""What a command does, by the catalogue in `probes/tools/`.

The probe, the guard and `check` all ask here, and each keeps only its own decision: to rank a
command, to allow it, or to call it stale. The hook imports this package, so only `reading` may
import YAML. Start at `classify.classify`, `wrappers.unwrap` and `tasks.task_call`.
"""
