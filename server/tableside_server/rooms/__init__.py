"""Tables in memory: their queues, viewers, timers and owners. They know no sockets."""
