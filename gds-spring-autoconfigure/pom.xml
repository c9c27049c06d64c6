<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.gdsspring</groupId>
    <artifactId>gds-spring-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gds-spring-autoconfigure</artifactId>
  <description>Spring Boot auto-configuration for gds-spring.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.gdsspring</groupId>
      <artifactId>gds-spring-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-autoconfigure</artifactId>
    </dependency>
    <dependency>
      <groupId>net.javacrumbs.shedlock</groupId>
      <artifactId>shedlock-core</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.github.gdsspring</groupId>
      <artifactId>gds-spring-test-server</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
