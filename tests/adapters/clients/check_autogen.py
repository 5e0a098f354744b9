def test_the_example_repeats_the_simulator(run_agent, shopping):
    assert run_agent("autogen_agent.py") == shopping.rewards
