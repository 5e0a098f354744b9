given_names: [Amara, Bruno, Celia, Dmitri, Edda, Farid, Greta, Hiro, Ines, Jonas, Keiko, Lucan, Mirela, Nils,
  Odile, Pavel, Quinn, Rosa, Soren, Talia, Umar, Vera, Wendell, Ximena, Yusuf, Zofia, Anders, Bianca, Caleb, Delia,
  Emeka, Freya, Gideon, Hana, Ivo, Jun, Kasia]
family_names: [Abernath, Balogun, Castell, Dorrance, Eklund, Ferraz, Galloway, Haldane, Iwata, Jessop, Kovalik,
  Lindqvist, Marchetti, Nakoda, Okafor, Pellerin, Quarrie, Rasmus, Sandoval, Thackery, Ueda, Varga, Whitlock,
  Yarrow, Zelenka, Ashdown, Brandvold, Corvin, Dunmore, Estrada, Fenwick, Grimaldi, Holloway, Ibarra, Jovanic,
  Kestrel, Lacombe, Moravec, Norrell, Oyelaran, Prentice, Rourke, Szabo, Tennant, Valcourt]
password_words: [anchor, bramble, cobalt, dinghy, ember, fathom, gannet, halyard, juniper, lantern, mizzen, quartz]
jobs: [Backend engineer, Frontend engineer, Mobile engineer, Site reliability engineer, Test engineer,
  Product manager, Technical writer, Data engineer, Designer, Support engineer]
offices: [Port Averil, Kingsmere, North Tolland, Saltby, Wexcombe, Dunhallow, Eastmarch, Larkfield, Oxmoor,
  Rivenhead, Stonehythe, Thornwick]
groups:
  Logistics: Everything that moves a parcel from a shelf to a door.
  Commerce: What customers see, and how they pay.
  Platform: Shared services that the other groups build on.
  Insights: Reporting, forecasts and the data behind them.
projects:
  - group: Logistics
    slug: route-planner
    code: RTE
    language: Go
    about: Plans the day's delivery rounds for every depot.
    parts: [route optimiser, depot map, stop list, traffic feed, shift calendar, distance cache]
  - group: Logistics
    slug: driver-app
    code: DRV
    language: Kotlin
    about: The handheld app that drivers use on their rounds.
    parts: [barcode scanner, signature pad, offline queue, photo uploader, break timer, vehicle checklist]
  - group: Logistics
    slug: stockroom
    code: STK
    language: Python
    about: Tracks what is on each shelf of each warehouse.
    parts: [pick list, bin locator, stock counter, label printer, returns desk, pallet builder]
  - group: Commerce
    slug: storefront
    code: WEB
    language: TypeScript
    about: The public shop and its checkout.
    parts: [product gallery, basket drawer, size guide, address form, review widget, gift finder]
  - group: Commerce
    slug: ledger
    code: LED
    language: Rust
    about: Invoices and refunds with the books that record them.
    parts: [invoice renderer, refund worker, tax calculator, currency table, payout report, dunning job]
  - group: Commerce
    slug: helpdesk
    code: HLP
    language: Ruby
    about: Tickets and chat for the support team.
    parts: [ticket inbox, chat window, macro editor, survey sender, escalation rule, article picker]
  - group: Platform
    slug: gatehouse
    code: GTE
    language: Go
    about: Single sign-on and access control for staff.
    parts: [login screen, token service, session store, audit trail, role editor, passkey prompt]
  - group: Platform
    slug: courier
    code: MSG
    language: Elixir
    about: Sends every email and text message that we owe a customer.
    parts: [template engine, bounce handler, SMS gateway, digest builder, unsubscribe page, webhook relay]
  - group: Platform
    slug: dockyard
    code: OPS
    language: Python
    about: Builds and deploys the services.
    parts: [deploy script, image registry, health probe, backup runner, log shipper, secrets vault]
  - group: Insights
    slug: almanac
    code: ALM
    language: Python
    about: Forecasts demand by product and week.
    parts: [forecast model, holiday table, feature store, training pipeline, accuracy chart, scenario planner]
  - group: Insights
    slug: lookout
    code: LKT
    language: TypeScript
    about: Dashboards and alerts for the whole company.
    parts: [query editor, alert scheduler, funnel view, CSV exporter, sharing dialog, metric catalogue]
  - group: Insights
    slug: millrace
    code: ETL
    language: Scala
    about: Moves events from the services into the warehouse.
    parts: [event collector, schema checker, backfill tool, partition pruner, lineage graph, replay console]
endings: {Go: go, Kotlin: kt, Python: py, TypeScript: ts, Rust: rs, Ruby: rb, Elixir: ex, Scala: scala}
paths: ["src/{0}/main.{1}", "src/{0}/state.{1}", "src/{0}/errors.{1}", "src/{0}/client.{1}", "tests/{0}_test.{1}",
  "docs/{0}.md", CHANGELOG.md]
labels:
  bug: [Red, Something does not work as it should]
  feature: [Green, New behaviour that someone asked for]
  docs: [Blue, Guides and reference pages]
  chore: [Grey, Upkeep that users will not notice]
  urgent: [Red, Drop other work for this]
  customer: [Orange, A customer is waiting for it]
  needs-info: [Purple, Waiting for the author to say more]
  starter: [Green, A good first issue for a new colleague]
  audit: [Orange, Raised in the yearly audit]
extra_labels: [urgent, customer, needs-info, starter, audit]
# Label, title, description, and the title of a merge request that would close it.
issues:
  - - bug
    - "{} crashes on empty input"
    - "Give the {} nothing to work on and it stops with a null reference. It should do nothing and say so."
    - "Guard the {} against empty input"
  - - bug
    - "{} times out under heavy load"
    - "At the morning peak the {} takes over thirty seconds to answer, and callers give up."
    - "Batch the slow calls in the {}"
  - - bug
    - "{} shows dates in the wrong time zone"
    - "The {} uses the server's clock, so everything after 23:00 lands on the next day."
    - "Use local time in the {}"
  - - bug
    - "Memory leak in the {}"
    - "The {} grows by about 40 MB an hour until it is restarted."
    - "Release buffers held by the {}"
  - - bug
    - "{} drops accented characters"
    - "Names such as Zoë come out of the {} with letters missing."
    - "Keep UTF-8 intact through the {}"
  - - bug
    - "{} runs twice after a retry"
    - "When the network drops, the {} repeats work that had already gone through."
    - "Make the {} idempotent"
  - - bug
    - "Stale data in the {} after an update"
    - "The {} keeps the old values for up to an hour after they change."
    - "Invalidate cached values in the {}"
  - - bug
    - "{} hides the real error"
    - "Whatever goes wrong, the {} only says that something failed. The cause is not even logged."
    - "Surface error causes from the {}"
  - - bug
    - "{} ignores its settings after a restart"
    - "After a restart the {} is back on its defaults until someone saves the settings again."
    - "Load saved settings when the {} starts"
  - - bug
    - "Race condition in the {}"
    - "When two people use the {} at once, the later change silently replaces the earlier one."
    - "Lock shared state in the {}"
  - - feature
    - "Add usage metrics to the {}"
    - "We cannot tell how often the {} is used or how long it takes. A counter and a histogram would do."
    - "Instrument the {}"
  - - feature
    - "Let admins pause the {}"
    - "During an incident we need to switch the {} off without a deploy."
    - "Put the {} behind a switch"
  - - feature
    - "Translate the {} into French"
    - "The new region opens in summer, and every message from the {} is still in English."
    - "Extract strings from the {}"
  - - feature
    - "Keep a change history for the {}"
    - "Support would like to see who changed what in the {}, and when."
    - "Record changes made in the {}"
  - - feature
    - "Offer a dry run of the {}"
    - "It would be safer to preview what the {} is going to do before it does it."
    - "Add a preview mode to the {}"
  - [feature, "Rate limit the {}", "One busy client can starve all the others of the {}.", "Throttle callers of the {}"]
  - - docs
    - "Write a runbook for the {}"
    - "Whoever is on call has nothing to go on when the {} misbehaves."
    - "Describe recovery steps for the {}"
  - - docs
    - "Outdated examples for the {}"
    - "The guide to the {} still shows options that went away two releases ago."
    - "Refresh the guide to the {}"
  - - chore
    - "Flaky tests around the {}"
    - "About one pipeline in ten fails in the tests of the {}, and passes when run again."
    - "Freeze the clock in tests of the {}"
  - - chore
    - "Remove dead code from the {}"
    - "Half of the {} serves a migration that finished last year."
    - "Drop the legacy path of the {}"
  - - chore
    - "Upgrade the libraries behind the {}"
    - "The {} depends on versions that no longer get security fixes."
    - "Bump dependencies of the {}"
bug_context:
  - It happens every time on staging, and we have seen it twice in production.
  - This started with the last release. Rolling back makes it go away.
  - Support has had three reports this week. There is no workaround that I know of.
  - I can only reproduce it with a large account. Small ones are fine.
  - Restarting helps for a while, but that is not something we can ask of users.
wish_context:
  - This came up in the last retrospective.
  - There is no hurry, but it gets harder the longer we leave it.
  - Two other teams have asked about it.
  - A small first version would already help.
remarks:
  - I had a look at the {} this morning. It is less work than I feared.
  - Do we know how many people this affects?
  - We talked about this at stand-up and agreed to keep the scope small.
  - The {} has hardly any tests, so let us add some first.
  - I can pair on this later in the week.
  - Please mention it in the release notes when it ships.
  - There was an attempt at this last year. The branch is gone, but the approach was sound.
  - Would this change anything for the teams that call the {}?
  - I have added it to the agenda for planning.
  - Let us try it on staging for a few days before it goes out.
closing_remarks:
  - This is live now. Closing.
  - Checked on staging and in production. Thanks all.
  - Shipped with the last release.
  - Done. Reopen it if anything is missing.
review_remarks:
  - Could this have a test for the failing case?
  - This name is a little vague. Can we say what it holds?
  - Is the extra query needed inside the loop?
  - Please add a line to the changelog.
  - What happens here if the call times out?
  - This constant belongs in the configuration.
  - The log message should not include the whole payload.
request_bodies:
  - A small change to the {}, with a test that failed before it.
  - This reworks part of the {}. It is easiest to read one file at a time.
  - Tried on staging for two days. Nothing outside the {} is touched.
  - The first of two steps for the {}. The clean-up will follow separately.
commits: ["Tidy imports in the {}", "Fix a typo in the {}", "Cover the {} with more tests", "Speed up the {}",
  "Simplify error handling in the {}", "Log slow calls in the {}", "Rename options of the {}", "Split up the {}",
  "Document the {}"]
files:
  README.md: |
    # {slug}
    {about}
    ## What is inside
    {listing}
    ## Getting started
    Install the {language} toolchain, then run make setup and make test.
  CONTRIBUTING.md: |
    # Contributing
    Open an issue before you start, and name your branch after its key, as in {code}-12-short-name.
    A merge request needs a passing pipeline, its approvals, and every thread resolved.
  Makefile: |
    setup: ; ./scripts/install.sh
    test: ; ./scripts/test.sh
    deploy: ; ./scripts/deploy.sh {slug}
  config/production.toml: |
    service = "{slug}"
    port = {port}
    workers = {workers}
    log_level = "warning"
  config/staging.toml: |
    service = "{slug}-staging"
    port = {port}
    workers = 2
    log_level = "debug"
phrases:
  comment: [I can reproduce this on staging., This is next on my list., Waiting to hear back from the customer.,
    Let us discuss this at planning., The workaround no longer helps., I have asked the platform team for advice.,
    Please hold this until the audit is over., A fix is being tested now.]
  title: [Add tracing to the, Review the alerts for the, Benchmark the, Draw a diagram of the,
    Check the licences used by the, Load test the, Simplify the setup of the, Plan the retirement of the,
    Audit access to the]
  label: [regression, performance, security, accessibility, tech-debt, design, blocked, upstream, hotfix, research]
  status: [Out until Monday, On call this week, Heads down on the release, At a conference, Working from the depot,
    On parental leave, In workshops all day]
  test: [test_retry_keeps_order, test_empty_batch, test_rejects_expired_token, test_rounds_half_up,
    test_unicode_names, test_leap_day, test_concurrent_writes, test_large_payload, test_missing_header,
    test_clock_skew, test_partial_failure, test_resume_after_crash]
  project: [beacon, capstan, davit, fairlead, gimbal, hawser, jetty, lanyard, mooring, pennant, sextant, tiller,
    windlass, binnacle]
  purpose: [api, worker, docs, cli, sdk, proxy, monitor, importer]
  token: [laptop, nightly-backup, release-bot, editor-plugin, metrics-export, old-desktop, chat-bridge, mirror-sync]
