SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.audit_records (
    seq bigint NOT NULL,
    "time" text NOT NULL,
    action text NOT NULL,
    entity text NOT NULL,
    caller text NOT NULL,
    tool text NOT NULL,
    tenant text,
    tier text NOT NULL,
    rule text NOT NULL,
    outcome text NOT NULL,
    duration_ms double precision NOT NULL,
    arguments text NOT NULL,
    detail text NOT NULL,
    call_id text NOT NULL,
    scheme text NOT NULL,
    previous text NOT NULL,
    hash text NOT NULL
);
CREATE TABLE public.policy_revisions (
    revision bigint NOT NULL,
    yaml text NOT NULL
);
CREATE TABLE public.watchword_schema (
    version integer NOT NULL
);
INSERT INTO public.audit_records VALUES (2, '2026-12-29T11:38:28.080Z', 'call', 'McpTool', 'zoë', 'get_topology', 'tie', 'read', 'default', 'ok', 2694.87, '{}', 'simulated', '4fee99f74013dc66', 'v1-sha256', '678046d83b000ff96b537482bf73d0ee1ebc95c2464038c9d69e5ee7c579bc5c', '7ec49b52ecd21c94e56bcfefb8bbda09dbcf7757660a40a0a25bfbc363a95551');
INSERT INTO public.audit_records VALUES (3, '2026-12-29T11:38:37.123Z', 'call', 'McpTool', 'zoë', 's1_list_threats', 'sentinelone', 'read', 'global-disabled', 'denied', 0.75, '{}', 'Tool "s1_list_threats" is blocked by your organization''s tool policy. Reason: Tool is globally disabled by org policy. An administrator can change this in the admin page (/admin), or with `watchword policy import`. (simulated)', '647f2f4a49bccf6b', 'v1-sha256', '7ec49b52ecd21c94e56bcfefb8bbda09dbcf7757660a40a0a25bfbc363a95551', '68574ef5bb2b76a073a865b8ddcacd31b611237c181377fe515d61509b6c1998');
INSERT INTO public.audit_records VALUES (4, '2026-12-29T11:38:46.421Z', 'call', 'McpTool', 'zoë', 's1_isolate_agents', 'sentinelone', 'destructive', 'default', 'sending', 0, '{"body":{"filter":{"ids":["1"]},"data":{"note":"\u00e9 \"quoted\" 100%"}}}', 'POST /web/api/v2.1/agents/actions/disconnect (simulated)', '02631e43f6ac1637', 'v1-sha256', '68574ef5bb2b76a073a865b8ddcacd31b611237c181377fe515d61509b6c1998', '1e4a2066279521adf0a557b006bec3e1f552b89f102432aa850fe3df84b0f2db');
INSERT INTO public.audit_records VALUES (5, '2026-12-29T11:38:46.275Z', 'call', 'McpTool', 'zoë', 's1_isolate_agents', 'sentinelone', 'destructive', 'default', 'ok', 2230.46, '{"body":{"filter":{"ids":["1"]},"data":{"note":"\u00e9 \"quoted\" 100%"}}}', 'simulated', '02631e43f6ac1637', 'v1-sha256', '1e4a2066279521adf0a557b006bec3e1f552b89f102432aa850fe3df84b0f2db', '481c07cb1a47a3cb203f326d4921013fcd6650eee5940ae4d8a07bd999a14848');
INSERT INTO public.audit_records VALUES (6, '2026-12-29T11:38:51.692Z', 'prune', 'AuditTrail', 'zoë', '', NULL, '', '', 'ok', 0, '{"checkpoint":"v1:1:678046d83b000ff96b537482bf73d0ee1ebc95c2464038c9d69e5ee7c579bc5c","removed":1}', '', '', 'v1-sha256', '481c07cb1a47a3cb203f326d4921013fcd6650eee5940ae4d8a07bd999a14848', 'c6d5b8cf3b593eaee269e102d5abdc61cba92083e40123703ee1120bb4a41320');
INSERT INTO public.policy_revisions VALUES (1, '# A comment, which must survive.
globallyDisabled: [s1_list_threats]
members:
  zoë: {orgRole: OrgAdmin, groups: [Incident Responders]}
');
INSERT INTO public.watchword_schema VALUES (1);
INSERT INTO public.watchword_schema VALUES (2);
ALTER TABLE ONLY public.audit_records
    ADD CONSTRAINT audit_records_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.policy_revisions
    ADD CONSTRAINT policy_revisions_pkey PRIMARY KEY (revision);
CREATE INDEX audit_records_time ON public.audit_records USING btree ("time");
