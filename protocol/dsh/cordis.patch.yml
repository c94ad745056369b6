# baseUrl is the profile's folder, where `dsh plugin add` installs this bundle.
- insert:
    - id: jev-mcp
      name: '@deepseek-ai/dsh-mcp-client'
      config:
        serverName: jev
        transport: stdio
        command: !!js >-
          process.getBuiltinModule('node:url').fileURLToPath(new URL(
          'node_modules/jevcore-mcp-dsh-bundle/bin/jevcore-mcp', baseUrl))
          + (process.platform === 'win32' ? '.exe' : '')
        failOnStartupError: true
        # DSH withholds inherited variables with KEY in their names, and does not
        # boot if a value here is undefined.
        env:
          TYPESAFE_API_KEY: !!js process.env.TYPESAFE_API_KEY ?? ''
          OPENROUTER_API_KEY: !!js process.env.OPENROUTER_API_KEY ?? ''

    # A provider of its own leaves the user's skill folders as they are.
    - id: jev-skill
      name: '@deepseek-ai/dsh-skill-filesystem'
      config:
        providerName: jevcore
        includeDefaultRoots: false
        watch: false
        customSkillDirs:
          - !!js >-
            process.getBuiltinModule('node:url').fileURLToPath(new URL(
            'node_modules/jevcore-mcp-dsh-bundle/skills', baseUrl))
