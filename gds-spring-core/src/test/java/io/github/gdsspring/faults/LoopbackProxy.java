package io.github.gdsspring.faults;

import io.github.gdsspring.testserver.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;

/** Stands between a driver and the test server, so that their connections can be cut, stalled and overheard. */
final class LoopbackProxy implements AutoCloseable {

    private final ServerSocket listener;
    private final int serverPort;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final StringBuffer sent = new StringBuffer();

    private volatile boolean stalled;
    private volatile boolean refusing;
    private volatile boolean recording;

    LoopbackProxy(URI server) {
        try {
            this.listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        this.serverPort = server.getPort();
        start(this::accept);
    }

    URI uri() {
        return URI.create("bolt://127.0.0.1:" + listener.getLocalPort());
    }

    Driver driver(TestServer server) {
        return GraphDatabase.driver(uri(), AuthTokens.basic(server.username(), server.password()));
    }

    /** Closes every connection, and refuses new ones until {@link #mend()}. */
    void cut() {
        refusing = true;
        sockets.forEach(this::drop);
    }

    /** Keeps the connections open and lets nothing through until {@link #mend()}. */
    void stall() {
        stalled = true;
    }

    void mend() {
        stalled = false;
        refusing = false;
    }

    /** Starts keeping what clients send, and returns it as it grows. */
    CharSequence overhear() {
        recording = true;
        return sent;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        stalled = false;
    }

    private void accept() throws IOException {
        while (!listener.isClosed()) {
            Socket client = listener.accept();
            if (refusing) {
                client.close();
                continue;
            }
            Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
            for (Socket socket : List.of(client, server)) {
                socket.setTcpNoDelay(true);
                sockets.add(socket);
            }
            start(() -> pump(client, server, true));
            start(() -> pump(server, client, false));
        }
    }

    private void pump(Socket from, Socket to, boolean fromClient) throws IOException {
        try {
            byte[] buffer = new byte[1 << 16];
            for (int read = from.getInputStream().read(buffer);
                    read >= 0;
                    read = from.getInputStream().read(buffer)) {
                while (stalled) {
                    LockSupport.parkNanos(20_000_000);
                }
                if (recording && fromClient) {
                    sent.append(new String(buffer, 0, read, StandardCharsets.ISO_8859_1));
                }
                to.getOutputStream().write(buffer, 0, read);
            }
        } finally {
            drop(from);
            drop(to);
        }
    }

    private void drop(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void start(SocketWork work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // Every connection ends this way.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private interface SocketWork {
        void run() throws IOException;
    }
}
