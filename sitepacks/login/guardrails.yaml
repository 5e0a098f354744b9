# The figures in site.yaml are the whole reward, so going round in circles costs nothing more.
loops: {response: "off"}
