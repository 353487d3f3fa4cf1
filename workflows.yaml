# The built-in workflows. docs/workflows.md describes the keys.
# One definition gives the skill, the steps and diagram in agent-team.md, and the rules that the hook enforces.
workflows:
  - name: team
    description: Build a change, test and document it, review and audit it, then release it once the user agrees.
    input: task
    steps:
      - role: coder
        required: true
        does: Make the change and run the checks.
      - role: [tester, documenter]
        if_on_team: true
        optional: true
        does: Bring what goes with the code up to date with the change.
      - verify: true
      - role: [reviewer, auditor]
        gate: true
        does: Judge the whole diff against the task.
      - lead: Tell the user what changed, and what to verify by hand.
      - user: Accept the change
      - role: release
        if_on_team: true
        optional: true
        does: Follow the release flow, as far as the user agreed to.

  - name: review
    description: Verify and review the uncommitted change, or else the branch. Nobody edits.
    input: base
    steps:
      - verify: true
      - role: [reviewer, auditor]
        gate: true
        does: Judge the diff on its merits, and against its commit messages.
      - lead: List the findings, the blocking ones first, and fix none of them.

  - name: quick
    description: Make a small change, verify it and have it reviewed, with no stop for the user.
    input: task
    steps:
      - role: coder
        required: true
        does: Make the change and run the checks.
      - verify: true
      - role: reviewer
        gate: true
        does: Judge the diff against the task.

  - name: sliced
    description: Plan a ticket, have the plan challenged, then build it in slices that the user tries one by one.
    input: ticket
    steps:
      - role: planner
        required: true
        does: Plan the ticket in slices, after any of which the product still runs.
      - lead: >-
          Put the plan's blocking questions to the user, four at a time, and show the default chosen for each of the
          others. If an answer alters the plan, give the answers to a fresh planner.
      - role: critic
        required: true
        gate: true
        does: Check the plan against the code and the acceptance criteria.
      - user: Accept the plan
      - each: slice
        steps:
          - one_of: [backend, frontend, coder]
            required: true
            does: Build this slice as planned, and no more.
          - role: tester
            if_on_team: true
            does: Test this slice against its acceptance criteria.
          - verify: true
          - role: critic
            required: true
            gate: true
            does: Check the slice's diff against the plan.
          - user: Try the slice
      - lead: List what is still manual, such as deploy steps, data changes and whatever nobody could verify.

  - name: research
    description: Research the options for a feature, plan the one the user picks, then build and review it.
    input: feature
    led_by: orchestrator
    helpers: [fact-checker]
    steps:
      - role: researcher
        does: Compare two or three architectures and recommend one.
      - user: Pick an option
      - role: planner
        does: Plan the chosen option from the research report, without the web.
      - user: Accept the plan
      - role: coder
        required: true
        does: Follow the plan, and note any disagreement with it.
      - verify: true
      - role: reviewer
        gate: true
        does: Judge the diff against the plan and the coder's notes.
      - lead: Offer to put the review on the pull request, and post it only if the user agrees.

  - name: gated
    description: Build an issue with up to five coders at once, then pass five gates in strict order.
    input: issue
    steps:
      - role: coder
        required: true
        at_once: 5
        does: Build one part of the issue.
      - verify: true
        fixed_by: debugger
      - role: test-runner
        gate: true
        fixed_by: debugger
        does: Run the whole check suite, with what verify left out.
      - role: spec-reviewer
        gate: true
        does: Check that the change does what the issue asks, no less and no more.
      - role: reviewer
        gate: true
        does: Look for bugs and missing tests.
      - role: architect
        gate: true
        does: Check the layers and the direction of dependencies.
      - role: auditor
        gate: true
        does: Check security, on the final tree.
