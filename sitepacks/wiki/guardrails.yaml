# `secrets: true`, in a task or from a user, turns this on.
secrets: {response: "off", values: {password: me.password}}
