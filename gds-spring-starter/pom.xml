<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.gdsspring</groupId>
    <artifactId>gds-spring-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gds-spring-starter</artifactId>
  <name>gds-spring-starter</name>
  <description>The one dependency that a Spring Boot application needs for Neo4j Graph Data Science.</description>

  <properties>
    <unpublished>false</unpublished>
    <module.name>io.github.gdsspring.starter</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.gdsspring</groupId>
      <artifactId>gds-spring-autoconfigure</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-data-neo4j</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>The starter must bring no GPL jar, and no test, web or Actuator library. If this is none of them, add it to the includes.</message>
                  <excludes>
                    <exclude>*:*:*:*:compile</exclude>
                    <exclude>*:*:*:*:runtime</exclude>
                  </excludes>
                  <includes>
                    <include>io.github.gdsspring:gds-spring-autoconfigure</include>
                    <include>io.github.gdsspring:gds-spring-core</include>
                    <include>org.springframework*</include>
                    <!-- The rest of org.neo4j is the server, which is under the GPL. -->
                    <include>org.neo4j:neo4j-cypher-dsl*</include>
                    <include>org.neo4j.bolt</include>
                    <include>org.neo4j.driver</include>
                    <include>ch.qos.logback</include>
                    <include>commons-logging</include>
                    <include>io.micrometer</include>
                    <include>io.netty</include>
                    <include>io.projectreactor:reactor-core</include>
                    <include>it.unimi.dsi:fastutil-core</include>
                    <include>org.roaringbitmap:RoaringBitmap</include>
                    <!-- These two are under the EPL, with the GPL only as an alternative. -->
                    <include>jakarta.annotation</include>
                    <include>jakarta.transaction</include>
                    <include>org.apache.commons</include>
                    <include>org.apache.logging.log4j</include>
                    <include>org.apiguardian</include>
                    <include>org.jspecify</include>
                    <include>org.reactivestreams</include>
                    <include>org.slf4j</include>
                    <include>org.yaml</include>
                  </includes>
                </bannedDependencies>
                <bannedDependencies>
                  <message>The starter must bring none of Spring's test, web or Actuator modules.</message>
                  <excludes>
                    <exclude>org.springframework*:*test*</exclude>
                    <exclude>org.springframework*:*web*</exclude>
                    <exclude>org.springframework*:*actuator*</exclude>
                    <exclude>org.springframework*:*health*</exclude>
                  </excludes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
