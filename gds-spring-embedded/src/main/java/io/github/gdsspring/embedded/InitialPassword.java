package io.github.gdsspring.embedded;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * Writes the file that {@code neo4j-admin dbms set-initial-password} would. That saves a JVM start, keeps the password
 * off a command line, and leaves no moment in which the well-known default is valid.
 */
final class InitialPassword {

    private static final String ALGORITHM = "SHA-256";
    private static final int ROUNDS = 1024;
    private static final SecureRandom RANDOM = new SecureRandom();

    private InitialPassword() {}

    static void write(Path dataDirectory, String password) throws IOException {
        byte[] salt = new byte[32];
        RANDOM.nextBytes(salt);
        HexFormat hex = HexFormat.of();
        String credential = ALGORITHM + "," + hex.formatHex(hash(salt, password)) + "," + hex.formatHex(salt);
        Files.writeString(
                Files.createDirectories(dataDirectory.resolve("dbms")).resolve("auth.ini"),
                EmbeddedNeo4j.USERNAME + ":" + credential + "," + ROUNDS + ":\n");
    }

    private static byte[] hash(byte[] salt, String password) {
        try {
            MessageDigest digest = MessageDigest.getInstance(ALGORITHM);
            digest.update(salt);
            byte[] hash = password.getBytes(StandardCharsets.UTF_8);
            for (int round = 0; round < ROUNDS; round++) {
                hash = digest.digest(hash);
            }
            return hash;
        } catch (NoSuchAlgorithmException ex) {
            throw new IllegalStateException("Every Java has " + ALGORITHM, ex);
        }
    }
}
