# The app and Neo4j. Put YOMITOKI_PASSWORD and NEO4J_PASSWORD in .env; see docs/sharing.md.
# The profile `cassandra` has two app processes and three Cassandra nodes; see docs/stores.md.
services:
  app: &app
    build: .
    ports: ["8501:8501"]
    env_file: .env # the model's settings, and every other
    extra_hosts: ["host.docker.internal:host-gateway"] # for a model server on this machine
    environment: &settings
      NEO4J_URI: neo4j://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD in .env}
      YOMITOKI_PASSWORD: ${YOMITOKI_PASSWORD:?set YOMITOKI_PASSWORD in .env}
      YOMITOKI_HOME: /home/reader/settings
      YOMITOKI_OLLAMA_URL: ${YOMITOKI_OLLAMA_URL:-http://host.docker.internal:11434/v1}
      YOMITOKI_LM_STUDIO_URL: ${YOMITOKI_LM_STUDIO_URL:-http://host.docker.internal:1234/v1}
      # These may also come from the shell.
      OPENAI_API_KEY: ${OPENAI_API_KEY:-}
      OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
      YOMITOKI_MODEL: ${YOMITOKI_MODEL:-}
    volumes: ["models:/home/reader/.cache", "settings:/home/reader/settings"]
    depends_on:
      neo4j: { condition: service_healthy }
    restart: unless-stopped

  neo4j:
    image: neo4j:5.26-community
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"] # Neo4j Browser, from this machine only
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_memory_heap_max__size: 2g
    volumes: ["library:/data"]
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://localhost:7474"]
      interval: 5s
      retries: 30
    restart: unless-stopped

  apps:
    <<: *app
    profiles: [cassandra]
    deploy: { replicas: 2 }
    ports: ["8502-8503:8501"]
    environment:
      <<: *settings
      NEO4J_URI: ""
      CASSANDRA_HOSTS: cassandra-1,cassandra-2,cassandra-3
    # The keyspace gets a copy of each row for each node that is there when it is created.
    depends_on:
      cassandra-3: { condition: service_healthy }

  # The nodes ask for no password, so they publish no port. They must join one at a time.
  cassandra-1: &node
    image: cassandra:5.0
    profiles: [cassandra]
    environment:
      CASSANDRA_SEEDS: cassandra-1
      MAX_HEAP_SIZE: 2G
    volumes: ["cassandra-1:/var/lib/cassandra"]
    healthcheck:
      test: ["CMD", "cqlsh", "-e", "DESCRIBE KEYSPACES"]
      interval: 10s
      retries: 60
    restart: unless-stopped

  cassandra-2:
    <<: *node
    volumes: ["cassandra-2:/var/lib/cassandra"]
    depends_on:
      cassandra-1: { condition: service_healthy }

  cassandra-3:
    <<: *node
    volumes: ["cassandra-3:/var/lib/cassandra"]
    depends_on:
      cassandra-2: { condition: service_healthy }

volumes:
  cassandra-1:
  cassandra-2:
  cassandra-3:
  library:
  models:
  settings:
