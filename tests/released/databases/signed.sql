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
INSERT INTO public.audit_records VALUES (2, '2026-12-29T11:37:52.557Z', 'call', 'McpTool', 'zoë', 'get_topology', 'tie', 'read', 'default', 'ok', 762.94, '{}', 'simulated', '9fd8f202b622b218', 'v1-hmac-sha256', 'f956acba4891d7d0a23552f90f4684753cf1bea245c66d225453326f2a4697aa', 'afd6eb1fa8222e2acbcbfff44074882a07d85fc2e27a7269df88da38e1ca7b52');
INSERT INTO public.audit_records VALUES (3, '2026-12-29T11:37:56.107Z', 'call', 'McpTool', 'zoë', 's1_list_threats', 'sentinelone', 'read', 'global-disabled', 'denied', 0.43, '{}', 'Tool "s1_list_threats" is blocked by your organization''s tool policy. Reason: Tool is globally disabled by org policy. An administrator can change this in the admin page (/admin), or with `watchword policy import`. (simulated)', '0e5072328783acdc', 'v1-hmac-sha256', 'afd6eb1fa8222e2acbcbfff44074882a07d85fc2e27a7269df88da38e1ca7b52', '5345c9c0df35b89a98ac8d0770fa4eca2781bab101b3a4c0cc98de427e74347f');
INSERT INTO public.audit_records VALUES (4, '2026-12-29T11:37:59.547Z', 'call', 'McpTool', 'zoë', 's1_isolate_agents', 'sentinelone', 'destructive', 'default', 'sending', 0, '{"body":{"filter":{"ids":["1"]},"data":{"note":"\u00e9 \"quoted\" 100%"}}}', 'POST /web/api/v2.1/agents/actions/disconnect (simulated)', '688d45d3b3baa96c', 'v1-hmac-sha256', '5345c9c0df35b89a98ac8d0770fa4eca2781bab101b3a4c0cc98de427e74347f', 'fc948ef2b3d5f64a3e4813db0886c1c9add75f15102db4a07f3f3d6b91203a2c');
INSERT INTO public.audit_records VALUES (5, '2026-12-29T11:37:59.511Z', 'call', 'McpTool', 'zoë', 's1_isolate_agents', 'sentinelone', 'destructive', 'default', 'ok', 566.7, '{"body":{"filter":{"ids":["1"]},"data":{"note":"\u00e9 \"quoted\" 100%"}}}', 'simulated', '688d45d3b3baa96c', 'v1-hmac-sha256', 'fc948ef2b3d5f64a3e4813db0886c1c9add75f15102db4a07f3f3d6b91203a2c', '2d264c01524dd07a1693c9af04e8f9812e984929c567fd029849653c8180d7c0');
INSERT INTO public.audit_records VALUES (6, '2026-12-29T11:38:00.790Z', 'prune', 'AuditTrail', 'zoë', '', NULL, '', '', 'ok', 0, '{"checkpoint":"v1:1:f956acba4891d7d0a23552f90f4684753cf1bea245c66d225453326f2a4697aa","removed":1}', '', '', 'v1-hmac-sha256', '2d264c01524dd07a1693c9af04e8f9812e984929c567fd029849653c8180d7c0', '5fd5ba5950ce30a55386c42155338f413c482f5fc0e9933d0f2f312f49c43c85');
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
